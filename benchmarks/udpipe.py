"""UDPipe 1 as a command, so that it is timed like ours: one process, start-up included.

python -m benchmarks.udpipe train MODEL TRAIN.conllu
python -m benchmarks.udpipe parse MODEL WORDS.conllu
"""

import sys
from pathlib import Path

from ufal import udpipe

PARSER_OPTIONS = "transition_system=swap;transition_oracle=static_lazy"


def train(model: Path, corpus: Path) -> None:
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(corpus.read_text(encoding="utf-8"))
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    trainer = udpipe.Trainer
    weights = trainer.train(
        "morphodita_parsito",
        sentences,
        udpipe.Sentences(),
        trainer.NONE,
        trainer.DEFAULT,
        PARSER_OPTIONS,
        error,
    )
    if error.occurred():
        sys.exit(error.message)
    model.write_bytes(weights)


def parse(model: Path, corpus: Path) -> None:
    loaded = udpipe.Model.load(str(model))
    default = udpipe.Pipeline.DEFAULT
    pipeline = udpipe.Pipeline(loaded, "conllu", default, default, "conllu")
    sys.stdout.write(pipeline.process(corpus.read_text(encoding="utf-8")))


if __name__ == "__main__":
    {"train": train, "parse": parse}[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[3]))
