"""One file as editors and spreadsheets save it, each under a part of the notice that it earns."""

import csv
import io
import re

from tests.samples import CORPUS, chain


def through_spreadsheet(text, quoting=csv.QUOTE_MINIMAL):
    saved = io.StringIO()
    rows = [(line.split("\t") + [""] * 10)[:10] for line in text.split("\n")[:-1]]
    csv.writer(saved, "excel-tab", quoting=quoting).writerows(rows)
    # Spreadsheets leave an empty cell bare, even when told to quote all the others.
    return re.sub(r'(?m)(^|(?<=\t))""(?=[\t\r])', "", saved.getvalue())


QUOTED = CORPUS + '# text = " oui, "\n' + chain('" oui, "')
UNTIDY = {
    "carriage returns": QUOTED.replace("\n", "\r\n"),
    "carriage returns as": QUOTED.replace("\n", "\r"),
    "line 1: dropped a byte order mark": "\ufeff" + QUOTED,
    "line 9: dropped a byte order mark": QUOTED.replace("# sent_id = w", "\ufeff# sent_id = w"),
    "_ in an empty cell": QUOTED.replace("\t_", "\t"),
    "extra blank line": "\n\n" + QUOTED.replace("\n\n", "\n\n\n"),
    "on a blank line": QUOTED.replace("\n\n", "\n \t\n"),
    "ends a file": QUOTED[:-1],
    "the blank line that": QUOTED[:-2],
    "tabs at the end": QUOTED.replace("_\n", "_\t\t\n"),
    "spaces around a cell": QUOTED.replace("_\n", "_ \n").replace("\troot", "\t root"),
    "quotation marks": through_spreadsheet(QUOTED),
    "spreadsheet's": through_spreadsheet(QUOTED, csv.QUOTE_ALL),
}
