site_name: $title
# The GitHub Pages workflow sets SITE_URL. For any other host, put the course's address here.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
docs_dir: lessons

# Every page in lessons/ is listed, in the order of the file names. For another order, add:
# nav:
#   - index.md
#   - first-lesson.md

theme:
  name: material
  icon:
    logo: material/school
  features:
    - navigation.instant
    - navigation.footer
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: indigo
      accent: indigo
      toggle:
        icon: material/weather-night
        name: Switch to dark mode
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: indigo
      accent: indigo
      toggle:
        icon: material/weather-sunny
        name: Switch to light mode

plugins:
  - search
  - livelesson:
      # Learners' work is saved under this name. Keep it, even if you rename the course.
      course_id: $course_id

markdown_extensions:
  - attr_list
  - md_in_html
  - toc:
      permalink: true
