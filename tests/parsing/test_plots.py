from xml.etree import ElementTree

import pytest

from parsing.plots import Series, line_plot

SVG = "{http://www.w3.org/2000/svg}"
RISING = [(1, 50.0), (2, 70.0), (3, 75.0)]


def plot(*series, **options):
    return line_plot(series, **{"title": "Curve", "x_label": "x", "y_label": "y"} | options)


def texts(svg):
    return [own.text for own in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["</svg><script>&", "$x^$", "_", "主語", "#000000"])
def test_names_stay_text(name):
    svg = plot(Series(name, RISING, [name]), Series("other", RISING), x_label=name, title=name)
    assert texts(svg).count(name) == 3
    assert ElementTree.fromstring(svg).find(f"{SVG}title").text == name


def test_control_characters_do_not_break_the_file():
    assert "a b" in texts(plot(Series("", RISING), y_label="a\x01b"))


def test_a_page_needs_no_inline_style_and_gives_the_colour_of_the_ink():
    svg = plot(Series("LAS", RISING), Series("UAS", RISING))
    assert svg.startswith("<svg")
    assert "style" not in svg
    assert 'stroke="currentColor"' in svg
    assert "#000000" not in svg
    assert "#ffffff" not in svg


def test_a_file_has_its_own_background():
    assert 'fill="#ffffff"' in plot(Series("LAS", RISING), standalone=True)


def test_counts_get_whole_ticks():
    assert texts(plot(Series("LAS", RISING)))[:4] == ["1", "2", "3", "x"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("points", [[], [(1, 50.0)], RISING])
def test_the_same_points_give_the_same_plot_however_few(points):
    assert plot(Series("LAS", points)) == plot(Series("LAS", points))
