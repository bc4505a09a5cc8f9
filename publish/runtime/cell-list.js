// A page's cells in order, with those that the reader added, in step with the edits in storage.

import { Cell } from "./cell.js";
import * as edits from "./edits.js";

const STEP = 2 ** -10; // between the indexes of added cells

export class CellList {
  // `chapter` is the page's name and title.
  constructor(described, actions, chapter) {
    Object.assign(this, { actions, chapter });
    this.cells = described.map((cell) => new Cell(cell, actions));
    this.booksOwn = this.cells.filter((cell) => cell.tools);
  }

  // A new cell at this index, or just after if that is taken.
  add(wanted) {
    const at = this.cells.findLastIndex((cell) => cell.index <= wanted);
    const last = this.cells[at];
    const next = Math.min(this.cells[at + 1]?.index ?? Infinity, Math.floor(wanted) + 1);
    const index = last.index < wanted ? wanted : Math.min(wanted + STEP, (wanted + next) / 2);
    if (index === last.index || index === next) return this.add(next); // no number lies between them
    const cell = Cell.added(index, this.cells.findLast((each) => each.tools && each.index < index), this.actions);
    this.cells.splice(at + 1, 0, cell);
    return cell;
  }

  keep(cell) {
    const { index, source, follows, orphanOf } = cell;
    const added = Boolean(follows) && orphanOf === undefined;
    const original = orphanOf ?? (follows ?? cell).original;
    const edit = source === cell.original ? null : { ...this.chapter, index, added, original, source };
    cell.problem = edits.write((cell.key ??= edits.newKey()), edit);
    window.onbeforeunload = this.cells.some((each) => each.problem) ? (event) => event.preventDefault() : null;
  }

  // Show what is in storage. An edit takes the place only of the very text that it was made to.
  restore() {
    const stored = new Map(edits.readAll().filter(([, edit]) => edit.page === this.chapter.page));
    for (const cell of this.cells) {
      if (!cell.key || cell.problem || stored.has(cell.key) || cell.source === cell.original) continue;
      [cell.dropped, cell.removed] = [cell.source, Boolean(cell.follows)];
      cell.show(cell.original);
    }
    for (const [key, edit] of stored) {
      const cell = this.cells.find((each) => each.key === key) ?? this.place(edit);
      if (cell.problem) continue;
      Object.assign(cell, { key, dropped: null, removed: false });
      cell.show(edit.source);
    }
  }

  place({ index, added, original }) {
    const lines = new Set(original.split("\n").filter((line) => line.trim()));
    const likeness = (cell) => (cell.original === original ? Infinity : cell.original.split("\n").filter((line) => lines.has(line)).length);
    const distance = (cell) => Math.abs(cell.index - Math.floor(index));
    const [nearest] = [...this.booksOwn].sort((a, b) => likeness(b) - likeness(a) || distance(a) - distance(b));
    if (!added && nearest.original === original && nearest.source === original) return nearest;
    const cell = this.add(nearest.index + (index % 1));
    if (!added) cell.orphanOf = original;
    return cell;
  }
}
