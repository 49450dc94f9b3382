"""The `turtle` module, drawn on the page. module.py has the names that a cell imports.

A *turtle* adds *items*, such as lines, to the *scene*, which lasts through a group's cells. Each cell that
changes the scene has a *window*, which sends the changes to the page as *frames* and takes keys and clicks.
"""
