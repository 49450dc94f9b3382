import pytest
from playwright.sync_api import expect

from export.courses import FULL, export, use_everything, write_project

PROSE = {"index.md": "# Welcome\n", "deep/next.md": "# Next\n\nAardvarks dig burrows. Les chevaux mangent.\n"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = write_project(tmp_path_factory.mktemp("project"), FULL, "site_url: https://example.org/course/")
    return export(project, tmp_path_factory.mktemp("stick") / "Mes leçons #1 (100%)", "offline")


def test_everything_works_from_a_double_clicked_folder(engine, folder):
    engine.goto((folder / "index.html").as_uri())
    engine.click("//article//a[.='Begin']")
    engine.wait_for("document.getElementById('chart')")
    use_everything(engine)

    engine.click(".md-search__input")
    engine.type(".md-search__input", "aardvark")
    engine.wait_for("document.querySelector('.md-search-result__link')?.textContent.includes('burrows')")
    engine.click(".md-search-result__link")
    engine.wait_for("document.querySelector('article h1').textContent.startsWith('Next')")


def test_the_folder_holds_nothing_that_it_cannot_use(folder):
    names = [path.name for path in folder.rglob("*")]
    assert not [name for name in names if name.endswith((".map", ".bin", ".gz")) or name.startswith("lunr.")]


def test_the_logo_leads_home_and_nothing_is_asked_of_another_host(folder, visit):
    page = visit((folder / "next/index.html").as_uri()).page
    page.locator(".md-header .md-logo").click()
    expect(page.locator("article h1")).to_contain_text("Welcome")
    expect(page.get_by_text("extract the whole zip")).to_be_hidden()


@pytest.mark.console_error(r"ERR_FILE_NOT_FOUND.*/assets/")
def test_the_first_page_says_what_to_do_when_opened_inside_the_zip(folder, tmp_path, visit):
    (tmp_path / "index.html").write_bytes((folder / "index.html").read_bytes())
    expect(
        visit((tmp_path / "index.html").as_uri()).page.get_by_text("extract the whole zip")
    ).to_be_visible()


def test_material_searches_in_the_sites_language_even_with_its_own_offline_plugin(tmp_path, visit):
    settings = "theme: {name: material, language: fr}\nplugins: [search, offline, livelesson]"
    folder = export(write_project(tmp_path, PROSE, settings), tmp_path / "out", "offline")
    page = visit((folder / "index.html").as_uri()).page
    page.locator(".md-search__input").press_sequentially("chevaux")
    expect(page.locator(".md-search-result__link")).to_contain_text("Aardvarks")
    assert (folder / "assets/javascripts/lunr/min/lunr.fr.min.js").exists()


def test_search_works_under_mkdocs_own_theme(tmp_path, visit):
    folder = export(write_project(tmp_path, PROSE, "theme: mkdocs"), tmp_path / "out", "offline")
    page = visit((folder / "index.html").as_uri()).page
    page.get_by_role("link", name="Search").click()
    page.locator("#mkdocs-search-query").press_sequentially("burrows")
    page.locator("#mkdocs-search-results a").first.click()
    expect(page.locator("[role=main] h1")).to_have_text("Next")


def test_a_course_without_a_home_page_still_opens_from_index_html(tmp_path, visit):
    project = write_project(tmp_path, {"why?.md": "# Because\n"})
    folder = export(project, tmp_path / "out", "offline")
    expect(visit((folder / "index.html").as_uri()).page.locator("article h1")).to_contain_text("Because")
    assert (folder / "why-/index.html").exists()
