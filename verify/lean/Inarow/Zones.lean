import Inarow.Threats

/-! docs/proofs.md, "Zones": where a win can stand extra stones of the opponent's. -/
namespace Inarow

/-- The board with a side's stones on those of `extra` that are empty. -/
def Board.add (board : Board) (side : Side) (extra : List Nat) : Board :=
  fun cell => if board cell = none ∧ cell ∈ extra then some side else board cell

@[grind =] theorem Board.add_apply (board : Board) (side extra cell) :
    board.add side extra cell = if board cell = none ∧ cell ∈ extra then
      some side else board cell := rfl

@[simp] theorem Board.add_nil (board : Board) (side) : board.add side [] = board := by
  funext cell
  grind

theorem Board.put_add (board : Board) (cell mover side extra) :
    (board.add side extra).put cell mover = (board.put cell mover).add side extra := by
  funext each
  grind

theorem Board.add_cons {board : Board} {cell} (empty : board cell = none) (side extra) :
    board.add side (cell :: extra) = (board.add side extra).put cell side := by
  funext each
  grind

theorem Game.IsThreat.add {game : Game} {board side cell extra}
    (threat : game.IsThreat board side cell) (elsewhere : cell ∉ extra) :
    game.IsThreat (board.add side.other extra) side cell := by
  obtain ⟨line, mem, threat⟩ := threat
  exact ⟨line, mem, by grind [Line.IsThreat]⟩

structure Zones where
  (inner middle outer : CellSet)

namespace Zones

structure Allow (zones : Zones) (extra : List Nat) : Prop where
  inner : extra.countP zones.inner.has ≤ 0
  middle : extra.countP zones.middle.has ≤ 1
  outer : extra.countP zones.outer.has ≤ 2
  length : extra.length ≤ 3
  small : ∀ cell ∈ extra, cell < CellSet.capacity

def empty : Zones := ⟨.empty, .empty, .empty⟩

def union (zones other : Zones) : Zones :=
  ⟨zones.inner.union other.inner, zones.middle.union other.middle, zones.outer.union other.outer⟩

/-- No extra stone may be on the cell. -/
def reserve (zones : Zones) (cell : Nat) : Zones := { zones with inner := zones.inner.insert cell }

/-- These allow a set only if `zones` allow it with one more stone, anywhere outside `inner`. -/
def withOneStoneSpent (zones : Zones) : Zones := ⟨zones.inner.union zones.middle, zones.outer, .all⟩

variable {zones other : Zones} {extra : List Nat} {cell : Nat}

theorem allow_nil (zones : Zones) : zones.Allow [] := by constructor <;> simp

private theorem countP_le {small large : CellSet} {most} (bound : extra.countP large.has ≤ most)
    (subset : ∀ cell, small.has cell → large.has cell) : extra.countP small.has ≤ most :=
  Nat.le_trans (List.countP_mono_left fun cell _ => subset cell) bound

theorem Allow.union (allowed : (zones.union other).Allow extra) :
    zones.Allow extra ∧ other.Allow extra := by
  obtain ⟨inner, middle, outer, length, small⟩ := allowed
  constructor <;>
    exact ⟨countP_le inner (by grind [Zones.union]), countP_le middle (by grind [Zones.union]),
      countP_le outer (by grind [Zones.union]), length, small⟩

theorem Allow.reserve (allowed : (zones.reserve cell).Allow extra) :
    zones.Allow extra ∧ cell ∉ extra := by
  obtain ⟨inner, middle, outer, length, small⟩ := allowed
  refine ⟨⟨countP_le inner (by grind [Zones.reserve]), middle, outer, length, small⟩, fun mem => ?_⟩
  exact List.countP_eq_zero.1 (Nat.le_zero.1 inner) cell mem
    (by simp [Zones.reserve, small cell mem])

theorem Allow.withOneStoneSpent (allowed : zones.withOneStoneSpent.Allow extra)
    (outside : ¬zones.inner.has cell) (isSmall : cell < CellSet.capacity) :
    zones.Allow (cell :: extra) := by
  obtain ⟨inner, middle, outer, _, small⟩ := allowed
  simp only [Zones.withOneStoneSpent] at inner middle outer
  have := countP_le (small := zones.inner) inner (by grind)
  have := countP_le (small := zones.middle) inner (by grind)
  rw [List.countP_eq_length.2 fun each mem => CellSet.has_all (small each mem)] at outer
  constructor <;> grind

end Zones

end Inarow
