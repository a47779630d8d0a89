import Inarow.Rules

/-! docs/proofs.md, "Symmetries". -/
namespace Inarow

/-- A map of cells. Those beyond the table stay where they are. -/
@[inline] def lookUp (table : Array Nat) (cell : Nat) : Nat := table.getD cell cell

/-- `map` keeps what is under what, and takes each line onto a line. -/
structure Game.Keeps (game : Game) (map inverse : Nat → Nat) : Prop where
  inverse_map : ∀ cell, inverse (map cell) = cell
  within : ∀ cell < game.size, map cell < game.size
  under : ∀ cell < game.size, game.under (map cell) = (game.under cell).map map
  lines : ∀ line ∈ game.lines, ∃ image ∈ game.lines,
    (∀ cell ∈ image.cells, inverse cell ∈ line.cells) ∧
    ∀ cell ∈ image.flanks, inverse cell ∈ line.flanks

structure Symmetry (game : Game) where
  image : Array Nat
  source : Array Nat
  forth : game.Keeps (lookUp image) (lookUp source)
  back : game.Keeps (lookUp source) (lookUp image)

namespace Rules
variable (rules : Rules)

def keeps (map inverse : Array Nat) : Bool :=
  map.size = rules.size && inverse.size = rules.size &&
  rules.cells.all (fun cell =>
    lookUp inverse (lookUp map cell) = cell && lookUp map cell < rules.size &&
    rules.under.get (lookUp map cell) = (rules.under.get cell).map (lookUp map)) &&
  rules.lines.all fun line =>
    (rules.through.get (lookUp map (line.cells.headD 0))).any fun (image, _) =>
      image.cells.all (fun cell => has (lookUp inverse cell) line.cells) &&
      image.flanks.all (fun cell => has (lookUp inverse cell) line.flanks)

theorem keeps_sound {map inverse} (checked : rules.keeps map inverse) :
    rules.game.Keeps (lookUp map) (lookUp inverse) := by
  simp only [keeps, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, mem_through] at checked
  simp at checked
  obtain ⟨⟨⟨size, inverseSize⟩, cells⟩, lines⟩ := checked
  refine ⟨fun cell => ?_, by grind, by grind, by grind⟩
  by_cases within : cell < rules.game.size
  · exact (cells cell within).1.1
  · simp [lookUp, size, inverseSize, within]

def symmetryOf (image : Array Nat) : Option (Symmetry rules.game) :=
  let source := image.zipIdx.foldl (fun source (to, cell) => source.setIfInBounds to cell) image
  if checked : rules.keeps image source ∧ rules.keeps source image then
    some ⟨image, source, rules.keeps_sound checked.1, rules.keeps_sound checked.2⟩
  else none

/-- `moved` has the stones of `board`, each moved by `map`. -/
def IsImage (map : Nat → Nat) (board moved : Board) : Prop :=
  ∀ cell < rules.game.size, moved (map cell) = board cell

section
variable {rules} {map inverse : Nat → Nat} {board moved : Board}
  (forth : rules.game.Keeps map inverse) (back : rules.game.Keeps inverse map)
include forth back

omit forth in
theorem IsImage.symm (image : rules.IsImage map board moved) : rules.IsImage inverse moved board :=
  fun cell within => by rw [← image _ (back.within cell within), back.inverse_map]

theorem IsImage.hasLine (image : rules.IsImage map board moved) {side} :
    rules.game.HasLine board side → rules.game.HasLine moved side := by
  rintro ⟨line, mem, cells, flanks⟩
  obtain ⟨other, otherMem, sameCells, sameFlanks⟩ := forth.lines line mem
  refine ⟨other, otherMem, fun cell on => ?_, fun cell on => ?_⟩
  · rw [← image.symm back cell (rules.line_within otherMem on)]
    exact cells _ (sameCells cell on)
  · rw [← image.symm back cell (rules.flank otherMem on).2.1]
    exact flanks _ (sameFlanks cell on)

theorem IsImage.isOver (image : rules.IsImage map board moved) :
    rules.game.IsOver board → rules.game.IsOver moved
  | .inl ⟨side, line⟩ => .inl ⟨side, image.hasLine forth back line⟩
  | .inr full => .inr fun cell within =>
    image.symm back cell within ▸ full _ (back.within cell within)

omit back in
theorem IsImage.playable (image : rules.IsImage map board moved) {cell} :
    rules.game.Playable board cell → rules.game.Playable moved (map cell) := by
  rintro ⟨within, empty, supported⟩
  refine ⟨forth.within cell within, image cell within ▸ empty, fun lower is => ?_⟩
  rw [forth.under cell within, Option.map_eq_some_iff] at is
  obtain ⟨lower, is, rfl⟩ := is
  exact image lower (rules.under_within within is).2 ▸ supported lower is

omit back in
theorem IsImage.put (image : rules.IsImage map board moved) (cell side) :
    rules.IsImage map (board.put cell side) (moved.put (map cell) side) := by
  intro each within
  grind [image each within, forth.inverse_map each, forth.inverse_map cell]

/-- The player plays the image of each move. -/
theorem IsImage.holds (image : rules.IsImage map board moved) {goal}
    (holds : rules.game.Holds goal board) : rules.game.Holds goal moved := by
  suffices ∀ toMove, rules.game.Reaches goal board toMove →
    rules.game.Reaches goal moved toMove from
    fun isOpen => this _ (holds (mt (image.isOver forth back) isOpen))
  clear holds
  intro toMove reaches
  induction reaches generalizing moved with
  | ended over met =>
    refine .ended (image.isOver forth back over) ?_
    have := @image.hasLine _ _ _ _ _ forth back
    have := @(image.symm back).hasLine _ _ _ _ _ back forth
    grind [Game.Meets, Game.HasWon]
  | someMove move isOpen legal _ ih =>
    exact .someMove (map move) (mt ((image.symm back).isOver back forth) isOpen)
      (image.playable forth legal) (ih (image.put forth _ _))
  | everyMove isOpen _ ih =>
    refine .everyMove (mt ((image.symm back).isOver back forth) isOpen) fun move legal => ?_
    exact ih _ ((image.symm back).playable back legal) (((image.symm back).put back _ _).symm forth)

end

/-- Whether the image of `grid` comes before `least`. No proof needs this to be right. -/
def imageIsLess (grid least : rules.Grid) (source : Array Nat) : List Nat → Bool
  | [] => false
  | cell :: rest =>
    let letter := grid.letter (lookUp source cell)
    if letter = least.letter cell then imageIsLess grid least source rest
    else letter < least.letter cell

def keyOf (symmetries : Array (Symmetry rules.game)) (grid : rules.Grid) : rules.Grid :=
  symmetries.foldl (init := grid) fun least symmetry =>
    if rules.imageIsLess grid least symmetry.source rules.cells then
      grid.comap (lookUp symmetry.source)
    else least

theorem holds_keyOf (symmetries grid goal) :
    rules.game.Holds goal (rules.keyOf symmetries grid).board ↔
      rules.game.Holds goal grid.board := by
  refine Array.foldl_induction
    (fun _ (least : rules.Grid) => rules.game.Holds goal least.board ↔
      rules.game.Holds goal grid.board)
    .rfl fun index least sofar => ?_
  split
  · generalize symmetries[index] = symmetry
    have image : rules.IsImage (lookUp symmetry.source)
      (grid.comap (lookUp symmetry.source)).board grid.board :=
      fun cell within => (grid.board_comap _ within).symm
    exact ⟨image.holds symmetry.back symmetry.forth,
      (image.symm symmetry.forth).holds symmetry.forth symmetry.back⟩
  · exact sofar

end Rules
end Inarow
