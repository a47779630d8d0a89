/-!
Sets of cells, as the bits of seven words. A `Nat` of that size would be allocated at each step.
-/
namespace Inarow

structure CellSet where
  (w0 w1 w2 w3 w4 w5 w6 : UInt64)

namespace CellSet

abbrev capacity : Nat := 448

def empty : CellSet := ⟨0, 0, 0, 0, 0, 0, 0⟩

def all : CellSet := ⟨~~~0, ~~~0, ~~~0, ~~~0, ~~~0, ~~~0, ~~~0⟩

@[inline] private def zip (op : UInt64 → UInt64 → UInt64) (one other : CellSet) : CellSet :=
  ⟨op one.w0 other.w0, op one.w1 other.w1, op one.w2 other.w2, op one.w3 other.w3,
   op one.w4 other.w4, op one.w5 other.w5, op one.w6 other.w6⟩

def union (one : CellSet) (other : @& CellSet) : CellSet := zip (· ||| ·) one other

def inter (one : CellSet) (other : @& CellSet) : CellSet := zip (· &&& ·) one other

@[inline] private def word (set : CellSet) (index : Nat) : UInt64 :=
  if index < 3 then
    if index = 0 then set.w0 else if index = 1 then set.w1 else set.w2
  else if index = 3 then set.w3 else if index = 4 then set.w4 else if index = 5 then set.w5
  else if index = 6 then set.w6 else 0

@[inline] private def bit (cell : Nat) : UInt64 := 1 <<< UInt64.ofNat cell

@[inline] def has (set : CellSet) (cell : Nat) : Bool := set.word (cell >>> 6) &&& bit cell != 0

@[inline] private def modify (op : UInt64 → UInt64 → UInt64) (set : CellSet) (cell : Nat) :
    CellSet :=
  let index := cell >>> 6
  let bit := bit cell
  if index = 0 then { set with w0 := op set.w0 bit }
  else if index = 1 then { set with w1 := op set.w1 bit }
  else if index = 2 then { set with w2 := op set.w2 bit }
  else if index = 3 then { set with w3 := op set.w3 bit }
  else if index = 4 then { set with w4 := op set.w4 bit }
  else if index = 5 then { set with w5 := op set.w5 bit }
  else if index = 6 then { set with w6 := op set.w6 bit }
  else set

def insert (set : CellSet) (cell : Nat) : CellSet := modify (· ||| ·) set cell

def erase (set : CellSet) (cell : Nat) : CellSet := modify (· &&& ~~~·) set cell

def ofList : List Nat → CellSet
  | [] => empty
  | cell :: rest => (ofList rest).insert cell

private theorem toBitVec_bit (cell : Nat) : (bit cell).toBitVec = BitVec.twoPow 64 (cell % 64) := by
  simp [bit, BitVec.twoPow_eq]

private theorem has_eq (set : CellSet) (cell : Nat) :
    set.has cell = (set.word (cell / 64)).toBitVec.getLsbD (cell % 64) := by
  have nonzero : BitVec.twoPow 64 (cell % 64) ≠ 0#64 := fun zero => by
    have := congrArg (·.getLsbD (cell % 64)) zero
    simp at this
    omega
  rw [has, Bool.eq_iff_iff, bne_iff_ne, Ne, ← UInt64.toBitVec_inj, UInt64.toBitVec_and,
    toBitVec_bit, BitVec.and_twoPow, Nat.shiftRight_eq_div_pow]
  split <;> simp_all

private theorem word_zip (op : UInt64 → UInt64 → UInt64) (zero : op 0 0 = 0) (one other index) :
    (zip op one other).word index = op (one.word index) (other.word index) := by
  grind [word, zip]

private theorem word_modify (op : UInt64 → UInt64 → UInt64) (zero : ∀ word, op word 0 = word)
    (set cell index) :
    (modify op set cell).word index =
      op (set.word index) (if cell / 64 = index ∧ index < 7 then bit cell else 0) := by
  simp only [modify, Nat.shiftRight_eq_div_pow]
  repeat' split
  all_goals grind [word]

variable (set other : CellSet) (cell each : Nat)

theorem lt_of_has {set : CellSet} {cell : Nat} (has : set.has cell) : cell < capacity := by
  refine Nat.lt_of_not_le fun large => ?_
  have : set.word (cell / 64) = 0 := by grind [word]
  simp [has_eq, this] at has

@[simp, grind =] theorem has_empty : empty.has cell = false := by simp [has_eq, word, empty]

theorem has_all {cell : Nat} (small : cell < capacity) : all.has cell := by
  have : all.word (cell / 64) = ~~~0 := by grind [word, all]
  rw [has_eq, this, UInt64.toBitVec_not, BitVec.getLsbD_not]
  simp
  omega

@[simp, grind =] theorem has_union :
    (set.union other).has cell = (set.has cell || other.has cell) := by
  simp [has_eq, union, word_zip]

@[simp, grind =] theorem has_inter :
    (set.inter other).has cell = (set.has cell && other.has cell) := by
  simp [has_eq, inter, word_zip]

@[simp, grind =] theorem has_insert :
    (set.insert cell).has each = (set.has each || decide (each = cell ∧ cell < capacity)) := by
  rw [has_eq, has_eq, insert, word_modify _ (by simp), UInt64.toBitVec_or, BitVec.getLsbD_or]
  congr 1
  split
  · rw [toBitVec_bit, BitVec.getLsbD_twoPow]; grind
  · simp; grind

@[simp, grind =] theorem has_erase :
    (set.erase cell).has each = (set.has each && each != cell) := by
  have small := @lt_of_has set each
  rw [has_eq] at small
  rw [has_eq, has_eq, erase, word_modify _ (by simp), UInt64.toBitVec_and, BitVec.getLsbD_and,
    UInt64.toBitVec_not, BitVec.getLsbD_not]
  split
  · rw [toBitVec_bit, BitVec.getLsbD_twoPow]; grind
  · rw [show (0 : UInt64).toBitVec.getLsbD (each % 64) = false by simp]; grind

@[simp, grind =] theorem has_ofList (cells : List Nat) :
    (ofList cells).has cell = decide (cell ∈ cells ∧ cell < capacity) := by
  induction cells <;> grind [ofList]

end CellSet
end Inarow
