import Inarow.Play

/-! A board as the checker keeps it: the letters of the proof, a byte a cell. -/
namespace Inarow

/-- Whether a list has a cell. `List.contains` would compare through a closure. -/
def has (cell : Nat) : List Nat → Bool
  | [] => false
  | first :: rest => cell == first || has cell rest

@[simp, grind =] theorem has_eq (cell : Nat) (cells : List Nat) :
    has cell cells = decide (cell ∈ cells) := by
  induction cells <;> grind [has]

@[inline] def Side.letter : Side → UInt8
  | .x => 120  -- In ASCII.
  | .o => 111

structure Grid (size : Nat) where
  letters : ByteArray
  size_eq : letters.size = size

namespace Grid
variable {size : Nat} (grid : Grid size) (cell : Nat)

@[inline] def letter : UInt8 := if within : cell < grid.letters.size then grid.letters[cell] else 0

@[inline] def isOf (side : Side) : Bool := grid.letter cell == side.letter

@[inline] def isEmpty : Bool := !grid.isOf cell .x && !grid.isOf cell .o

@[inline] def put (side : Side) : Grid size :=
  ⟨grid.letters.set! cell side.letter, by simp [grid.size_eq]⟩

def board : Board := fun cell =>
  if grid.isOf cell .x then some .x else if grid.isOf cell .o then some .o else none

@[simp] theorem isOf_eq (side : Side) :
    grid.isOf cell side = decide (grid.board cell = some side) := by
  cases side <;> grind [board, isOf, Side.letter]

@[simp] theorem isEmpty_eq : grid.isEmpty cell = decide (grid.board cell = none) := by
  unfold isEmpty board
  grind

theorem board_put {cell : Nat} (within : cell < size) (side : Side) :
    (grid.put cell side).board = grid.board.put cell side := by
  funext each
  have : (grid.put cell side).letter each = if each = cell then
    side.letter else grid.letter each := by
    grind [put, letter, grid.size_eq]
  cases side <;> grind [board, isOf, Side.letter]

/-- The grid that has, on each cell, what this one has on `source cell`. -/
@[inline] def comap (source : Nat → Nat) : Grid size :=
  go size (Nat.le_refl _) (.emptyWithCapacity size) (by simp; rfl)
where
  @[specialize] go (left : Nat) (le : left ≤ size) (done : ByteArray)
    (eq : done.size = size - left) :
      Grid size :=
    match left with
    | 0 => ⟨done, eq⟩
    | left + 1 => go left (by omega) (done.push (grid.letter (source done.size))) (by simp; omega)

theorem board_comap (source : Nat → Nat) {cell : Nat} (within : cell < size) :
    (grid.comap source).board cell = grid.board (source cell) := by
  have step (left le done eq) (sofar : ∀ each (_ : each < ByteArray.size done),
      done[each] = grid.letter (source each)) :
      (comap.go grid source left le done eq).letter cell = grid.letter (source cell) := by
    induction left generalizing done with
    | zero => rw [comap.go, letter, dif_pos (by simp; omega), sofar]
    | succ left ih =>
      refine ih _ _ _ fun each _ => ?_
      simp only [ByteArray.getElem_eq_getElem_data, ByteArray.data_push, Array.getElem_push]
      split
      · exact sofar each ‹_›
      · grind [ByteArray.size_push, ByteArray.size_data]
  have same : (grid.comap source).letter cell = grid.letter (source cell) :=
    step _ _ _ _ fun _ impossible => absurd impossible (Nat.not_lt_zero _)
  unfold board isOf
  rw [same]

end Grid
end Inarow
