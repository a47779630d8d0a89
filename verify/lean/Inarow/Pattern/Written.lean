import Inarow.Pattern.Board
import Inarow.Pattern.Position
import Inarow.Symmetry

/-! A pattern as it is written, the position that it stands for, and what its lemma says. -/
namespace Inarow

/-- `.` is a cell that can be used. `-` is one that nobody can use. -/
@[inline] def Grid.isFree {size} (grid : Grid size) (cell : Nat) : Bool :=
  grid.letter cell == '.'.toUInt8

theorem Grid.empty_of_isFree {size} {grid : Grid size} {cell} (free : grid.isFree cell) :
    grid.board cell = none := by
  rw [isFree, show '.'.toUInt8 = 46 from rfl] at free
  unfold board isOf
  grind [Side.letter]

structure Pattern (size : Nat) where
  grid : Grid size
  /-- `defends`. Under `blocks` the player has no needs. -/
  usesOwnLines : Bool

namespace Rules
variable (rules : Rules) (player : Side)

@[specialize] def freeCells (grid : rules.Grid) (rename : Nat → Nat) : List Nat → List Nat
  | [] => []
  | cell :: rest =>
    if grid.isFree cell then rename cell :: freeCells grid rename rest
    else freeCells grid rename rest

@[simp] theorem freeCells_eq (grid rename cells) :
    rules.freeCells grid rename cells = (cells.filter grid.isFree).map rename := by
  induction cells <;> grind [freeCells]

@[specialize] def needsOf (grid : rules.Grid) (side : Side) (rename : Nat → Nat) : Needs :=
  rules.lines.filterMap fun line =>
    if line.cells.all fun cell => grid.isFree cell || grid.isOf cell side
    then some (rules.freeCells grid rename line.cells) else none

@[specialize] def positionOf (pattern : Pattern rules.game.size) (rename : Nat → Nat) :
    Position where
  empty := .ofList (rules.freeCells pattern.grid rename rules.cells)
  opponent := rules.needsOf pattern.grid player.other rename
  player := if pattern.usesOwnLines then rules.needsOf pattern.grid player rename else []

theorem mem_needsOf {grid side rename need} :
    need ∈ rules.needsOf grid side rename ↔ ∃ line ∈ rules.game.lines,
      (∀ cell ∈ line.cells, grid.isFree cell ∨ grid.board cell = some side) ∧
      (line.cells.filter grid.isFree).map rename = need := by
  simp [needsOf]

theorem metBy_needsOf {grid side rename cells} :
    (rules.needsOf grid side rename).MetBy cells ↔
      (rules.needsOf grid side id).MetBy fun cell => cells (rename cell) := by
  simp only [Needs.MetBy, mem_needsOf]
  constructor <;> rintro ⟨_, ⟨line, mem, isOpen, rfl⟩, met⟩ <;>
    exact ⟨_, ⟨line, mem, isOpen, rfl⟩, by simpa only [List.forall_mem_map, id] using met⟩

theorem positionOf_consistent (pattern) {rename}
    (within : ∀ cell < rules.game.size, rename cell < rules.game.size) :
    (rules.positionOf player pattern rename).IsConsistent := by
  intro need mem cell on
  obtain ⟨side, mem⟩ : ∃ side, need ∈ rules.needsOf pattern.grid side rename := by
    simp only [positionOf, List.mem_append] at mem; grind
  obtain ⟨line, isLine, -, rfl⟩ := rules.mem_needsOf.1 mem
  obtain ⟨cell, isGap, rfl⟩ := List.mem_map.1 on
  have ⟨on, free⟩ := List.mem_filter.1 isGap
  have onBoard := rules.line_within isLine on
  simpa [positionOf] using ⟨⟨cell, ⟨onBoard, free⟩, rfl⟩, rules.small (within cell onBoard)⟩

/-- What a lemma of `blocks` or `defends` says. -/
def IsSafe (pattern : Pattern rules.game.size) : Prop :=
  (rules.positionOf player pattern id).contest.Safe

abbrev Patterns := Array { pattern // rules.IsSafe player pattern }

variable {rules player}

theorem IsSafe.rename {pattern} (safe : rules.IsSafe player pattern)
    (symmetry : Symmetry rules.game) :
    (rules.positionOf player pattern (lookUp symmetry.source)).contest.Safe := by
  refine fun rounds => (safe rounds).rename
    (source := lookUp symmetry.source) (image := lookUp symmetry.image)
    ⟨fun _ => rules.metBy_needsOf.1, fun cells met => ?_⟩
    (by grind [symmetry.forth.inverse_map, symmetry.back.inverse_map])
  simp only [Position.contest, Needs.contest, positionOf] at met ⊢
  split at met
  · simpa [*] using rules.metBy_needsOf.2 met
  · exact nomatch met

/-- It has no `-`. -/
def isWhole (rules : Rules) (pattern : Pattern rules.game.size) : Bool :=
  rules.cells.all fun cell => pattern.grid.isFree cell || !pattern.grid.isEmpty cell

/-- A whole pattern is also a lemma about its board. -/
theorem IsSafe.holds {goal : Goal} {pattern} (safe : rules.IsSafe goal.player pattern)
    (free : rules.game.IsFreePlacement) (draws : goal.mustWin = false)
    (normal : pattern.usesOwnLines → rules.game.exact = false)
    (whole : rules.isWhole pattern) : rules.game.Holds goal pattern.grid.board := by
  simp [isWhole] at whole
  have := @Grid.empty_of_isFree _ pattern.grid
  refine rules.holds_of_safe free draws
    (Contest.Safe.mono safe ⟨fun _ ⟨line, mem, _⟩ => ?_, fun _ ⟨need, mem, met⟩ => ?_⟩)
  · have := @rules.line_within _ (mem := mem)
    exact ⟨_, rules.mem_needsOf.2 ⟨line, mem, by grind, rfl⟩, by grind⟩
  · obtain ⟨uses, mem⟩ := List.mem_ite_nil_right.1 mem
    obtain ⟨line, isLine, _, rfl⟩ := rules.mem_needsOf.1 mem
    exact ⟨normal uses, line, isLine, by simp at met; grind⟩

theorem needsOf_onBoard (grid side) : (rules.needsOf grid side id).AreOnBoard rules.game.size := by
  intro need mem
  obtain ⟨line, isLine, -, rfl⟩ := rules.mem_needsOf.1 mem
  rw [List.map_id]
  exact ⟨(rules.line_nodup isLine).filter _,
    fun cell on => rules.line_within isLine (List.mem_filter.1 on).1⟩

end Rules
end Inarow
