import html
import re

import pytest

PAGE = r"""# The slope $\beta_1$

Inline $\hat y = w x + b$, $\mathbf{x} \in \mathbb{R}^n$ and $\mathcal{L}(\boldsymbol\theta)$, with
$\mathit{ab}\ \mathsf{T}\ \mathtt{a}\ \mathfrak{g}\ \mathscr{F}\ \textbf{\textit{x}}
\ \sum x \bigl(\Bigl(\biggl(\Biggl($.

$$
\operatorname{MSE} = \frac1n \sum_{i=1}^n \left(\hat y_i - y_i\right)^2 + \sqrt{\frac{a}{b}}
+ \lambda \lVert w \rVert^2 + \begin{pmatrix}1&2\\3&4\\5&6\end{pmatrix} \tag{1}
$$

A long one: $\text{the probability of a positive test given that one is perfectly well}$.
"""
LOADED_FONTS = """document.fonts.ready.then(fonts =>
    [...fonts].filter(font => font.status == "loaded").map(font => font.family.replaceAll('"', "")))"""


def formulas(built):
    """What a screen reader is given of each formula, and whether it is displayed."""
    return [
        (html.unescape(re.sub("<[^>]*>", "", inner)), "block" in tag)
        for tag, inner in re.findall("<math([^>]*)>(.*?)</math>", built.html(), re.DOTALL)
    ]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("$a_1 * b_2 * c < d$", [("a1∗b2∗c<d", False)]),
        (r"\(x\) and $$y$$", [("x", False), ("y", True)]),
        ("So\n$$\na\n= b\n> c\n$$\nends it.", [("a=b>c", True)]),
        ("> $$\n> a\n> $$", [("a", True)]),
        ("!!! note\n    \\[\n    a\n    \\]", [("a", True)]),
        ("\\begin{align*}\na &= b \\\\\n\\end{align*}", [("a=b", True)]),
        (r"$\$5$", [("$5", False)]),
        (r"$\newcommand{\half}{0.5}$ and $\half$", [("", False), ("0.5", False)]),
        ("| a |\n|---|\n| $x$ |", [("x", False)]),
    ],
)
def test_formulas_are_found(lessons, markdown, expected):
    built = lessons(markdown)
    assert (built.problems, formulas(built)) == ([], expected)


@pytest.mark.parametrize(
    "text",
    ["$5 and $10", "$5-$10", "US$5/US$10", "5$ or 10$", "5 $ or 10 $", r"\$x\$", "`$x$`", "$5 or `$x`"],
)
def test_prices_and_code_stay_text(lessons, text):
    built = lessons(text)
    assert re.sub("<[^>]*>", "", built.html()).strip() == re.sub(r"[\\`]", "", text)
    assert "maths" not in built.html()


def test_bad_tex_names_its_own_line(lessons):
    built = lessons(
        "---\nid: a\n---\nOn \\alpah: $x$\n\n!!! note\n    $$\n    a\n    + \\nope\n    $$\n\n$\\alpah$"
    )
    assert [problem.partition(" ")[0] for problem in built.problems] == ["index.md:9:", "index.md:12:"]
    assert "Undefined control sequence: \\nope" in built.problems[0]


def test_tex_cannot_write_markup(lessons):
    built = lessons(r"$\text{<img src=x>}$ $\href{javascript:go()}{a}$")
    assert "<img" not in built.html()
    assert 'href="java' not in built.html()


def test_an_author_who_loads_mathjax_keeps_it(lessons):
    config = "markdown_extensions: [pymdownx.arithmatex: {generic: true}]\n"
    assert formulas(lessons("$x$", config)) == [("x", False)]
    assert r"\(x\)" in lessons("$x$", config + "extra_javascript: [mathjax.js]").html()


def test_a_page_links_only_the_fonts_that_it_uses(lessons):
    built = lessons({"index.md": r"$x + \mathbf{w}$", "plain.md": "Prose"})
    assert re.findall(r"livelesson/([a-z-]+)-\w+\.css", built.html()) == ["livelesson", "maths", "main-bold"]
    assert "maths" not in built.html("plain/index.html")


@pytest.fixture(scope="module")
def site(build_site):
    frame = '<iframe sandbox="allow-scripts" src="index.html" width="360" height="600"></iframe>'
    return build_site({"index.md": PAGE, "frame.html": frame})


def test_maths_has_its_fonts_in_a_folder_and_in_a_sandboxed_frame(site, engine):
    wanted = {f"KaTeX_{name}" for name in ("Main", "Math", "AMS", "Size2")}
    engine.goto((site.folder / "index.html").as_uri())
    engine.wait_for(f"{LOADED_FONTS}.then(names => {sorted(wanted)}.every(name => names.includes(name)))")
    engine.goto(site.url + "frame.html")
    engine.enter_frame()
    engine.wait_for(f"{LOADED_FONTS}.then(names => {sorted(wanted)}.every(name => names.includes(name)))")
    widths = engine.evaluate(
        "[document.documentElement, document.querySelector('.ll-maths')]"
        ".map(e => e.scrollWidth - e.clientWidth)"
    )
    assert widths[0] == 0
    assert widths[1] > 0


def test_every_symbol_is_drawn_in_a_font_that_the_page_has(site, visit):
    page = visit(site.url).page
    lacking = page.evaluate("""() => {
        const faces = new Set([...document.fonts].map(face => `${face.family} ${face.style} ${face.weight}`));
        return [...document.querySelectorAll(".katex-html span")]
            .filter(span => !span.children.length && span.textContent.replace(/[\\s\\u200b]/g, ""))
            .map(span => getComputedStyle(span))
            .map(style => `${style.fontFamily.split(",")[0]} ${style.fontStyle} ${style.fontWeight}`)
            .filter(face => !faces.has(face));
    }""")
    assert page.locator(".katex").count() == 7
    assert lacking == []


def test_no_part_of_a_formula_takes_clicks_from_what_is_around_it(site, engine):
    engine.goto(site.url)
    taken = engine.evaluate("""[...document.querySelectorAll("p .katex")].flatMap(formula => {
        formula.scrollIntoView({block: "center", behavior: "instant"});
        const {left, right, top, bottom} = formula.getBoundingClientRect(), places = [];
        for (let x = left; x < right; x += 3)
            for (let y = top - 40; y < bottom + 40; y += 3)
                if ((y < top - 1 || y > bottom + 1) && formula.contains(document.elementFromPoint(x, y)))
                    places.push([formula.textContent, x, y]);
        return places.slice(0, 1);
    })""")
    assert taken == []
