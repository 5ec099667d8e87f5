"""Every page is visited, and every enabled menu item, button and shortcut on it is tried."""

from functools import partial

import pytest
from helpers import weekly_feed
from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QLineEdit, QMenu, QMessageBox, QPushButton

from workbench.workspace.exploring.selection import Selection

PLACES = ["Overview", "Overview, a column", "Data", "Checks", "Changes", "Changes, History", "Profiles", "About"]


def items_of(menu, path):
    """A menu of values stands for all of its items with the first."""
    menu.aboutToShow.emit()
    for item in menu.actions():
        name = f"{path} > {item.text()}"
        if item.isSeparator() or not item.isVisible():
            continue
        if not item.isEnabled():
            assert item.toolTip().endswith("."), f"{name} does not say why it is disabled"
        elif item.menu():
            yield next(items_of(item.menu(), name))
        else:
            yield name, item.trigger


def controls(analyst, with_heading):
    viewer = analyst.tab
    page = viewer.page
    for button in (viewer if with_heading else page).findChildren(QPushButton):
        name = button.text() or button.accessibleName()
        if button.isVisible() and button.isEnabled():
            yield from items_of(button.menu(), name) if button.menu() else [(name, button.click)]
    for shortcut in page.findChildren(QShortcut):
        if shortcut.parent().isVisible():
            yield shortcut.key().toString(), partial(press, analyst, page, shortcut.key())
    if viewer.page_name == "data":
        yield from items_of(page.grid.menu_for(1), "header")
        for item in page.grid.actions():
            yield f"grid > {item.text()}", item.trigger
            yield item.shortcut().toString(), partial(press, analyst, page.grid, item.shortcut())
    if viewer.page_name == "overview":
        yield from items_of(page.columns.menu_for("country"), "column")


def press(analyst, widget, keys):
    widget.setFocus()
    analyst.qtbot.keyClick(analyst.window.focusWidget(), Qt.Key(keys[0].key()), keys[0].keyboardModifiers())


def state(analyst, viewer, asked):
    """What a user could notice, apart from the focus moving to a button."""
    page = viewer.page
    return (
        analyst.window.tabs.count(),
        viewer.page_name,
        viewer.exploration.selection,
        viewer.exploration.order,
        viewer.document.decided,
        id(viewer.document.table),
        [own.text() for own in viewer.findChildren(QLabel) if own.isVisible()],
        [own for own in QApplication.topLevelWidgets() if own.isVisible()],
        [own.hasFocus() for own in page.findChildren(QLineEdit)],
        QApplication.clipboard().text(),
        QApplication.clipboard().image().isNull(),
        len(asked),
        [own.text() for own in viewer.findChildren(QPushButton) if own.isVisible()],
    )


def arrange(analyst, viewer, place):
    """Puts everything back as it was, with one chip on."""
    for own in QApplication.topLevelWidgets():
        if own.isVisible() and isinstance(own, QDialog | QMenu):
            own.close()
    while analyst.window.tabs.count() > 1:
        analyst.window.tabs.remove(analyst.window.tabs.widget(1))
    while viewer.document.decisions.next_undo:
        viewer.document.undo()
    viewer.notice.hide()
    viewer.status.hide()
    viewer.exploration.sort(None)
    viewer.exploration.select(Selection((viewer.exploration.explorer.facet("id").chip(0, 5),)))
    QApplication.clipboard().setMimeData(QMimeData())
    title, _, part = place.partition(", ")
    page = analyst.go(title)
    if title == "Overview":
        page.choose("country" if part else "")
    elif title == "Changes":
        viewer.pages.over_time.comparison.compare_with(viewer.document.run.path.with_name("old.xml"))
        analyst.part(title, part or "What changed")
        if part:
            analyst.click_item(viewer.pages.over_time.history.runs, 1)
    elif title == "Data":
        page.grid.setCurrentIndex(page.grid.rows.index(1, 1))
    page.setFocus()
    analyst.window.activateWindow()
    analyst.wait(analyst.window.isActiveWindow)
    analyst.wait()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.mark.parametrize("place", PLACES)
def test_each_has_an_effect(analyst, command, tmp_path, monkeypatch, place):
    paths, rules = weekly_feed(tmp_path, 4)
    for path, name in zip(paths[2:], ("old.xml", "p.xml"), strict=True):
        command("profile", path, "--rules", rules, "-o", tmp_path / name)
    asked = []
    for name in ("getOpenFileName", "getSaveFileName", "getOpenFileNames"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: asked.append(1) or ("", ""))
    for dialog in (QFileDialog, QMessageBox):
        monkeypatch.setattr(dialog, "exec", lambda _: asked.append(1) or 0)
    analyst.window.resize(1400, 800)
    viewer = analyst.open(tmp_path / "p.xml")
    tried, idle = set(), []
    while True:
        arrange(analyst, viewer, place)
        left = [(name, act) for name, act in controls(analyst, place == PLACES[0]) if name not in tried]
        if not left:
            break
        name, act = left[0]
        tried.add(name)
        before = state(analyst, viewer, asked)
        act()
        at_once = state(analyst, viewer, asked)
        analyst.wait()
        QApplication.processEvents()
        idle += [name] if before == at_once == state(analyst, viewer, asked) else []
    assert idle == []
    assert tried or place == "About"
