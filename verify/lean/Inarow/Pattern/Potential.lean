import Inarow.Pattern.Needs

/-! Rule 3 of "Patterns" in docs/proofs.md: the theorem of Erdős and Selfridge. -/
namespace Inarow.Needs

/-- The weight of a need that lacks nothing is 1, or so many parts. -/
abbrev wholeWeight : Nat := 4096

def weightOf (lacking : Nat) : Nat := wholeWeight >>> min lacking 12

def weight : Needs → Nat
  | [] => 0
  | need :: rest => weightOf need.length + weight rest

def weightOn (cell : Nat) : Needs → Nat
  | [] => 0
  | need :: rest => (if has cell need then weightOf need.length else 0) + weightOn cell rest

def hasSafePotential (needs : Needs) (cells : List Nat) : Bool :=
  let all := needs.weight
  all < wholeWeight && cells.all (all + needs.weightOn · < wholeWeight)

theorem weightOf_le (lacking) : weightOf lacking ≤ 2 * weightOf (lacking + 1) := by
  by_cases few : lacking < 12
  · revert lacking; decide
  · rw [weightOf, weightOf, Nat.min_eq_right (by omega), Nat.min_eq_right (by omega)]; decide

theorem weightOn_le (needs : Needs) (cell) : needs.weightOn cell ≤ needs.weight := by
  induction needs <;> grind [weight, weightOn]

theorem weightOf_le_weight {needs : Needs} {need} (mem : need ∈ needs) :
    weightOf need.length ≤ needs.weight := by
  induction needs <;> grind [weight]

/-- A move at most doubles the needs that it is in. -/
theorem weight_take (needs : Needs) (move) :
    weight (needs.map (·.erase move)) ≤ needs.weight + needs.weightOn move := by
  induction needs with
  | nil => simp [weight]
  | cons need rest ih =>
    by_cases mem : move ∈ need
    · have := weightOf_le (need.length - 1)
      rw [Nat.sub_add_cancel (List.length_pos_of_mem mem)] at this
      simp [weight, weightOn, mem]; omega
    · simp [weight, weightOn, mem, List.erase_of_not_mem]; omega

theorem weight_block (needs : Needs) (answer cell) :
    weight (needs.filter (!has answer ·)) + needs.weightOn answer = needs.weight ∧
      weightOn cell (needs.filter (!has answer ·)) ≤ needs.weightOn cell := by
  induction needs with
  | nil => simp [weight, weightOn]
  | cons need rest ih => rw [List.filter_cons]; split <;> grind [weight, weightOn]

theorem exists_heaviest (needs : Needs) (start : Nat) :
    ∃ best, ∀ cell, needs.weightOn cell ≤ needs.weightOn best := by
  by_cases heavier : ∃ cell, needs.weightOn start < needs.weightOn cell
  · obtain ⟨cell, _⟩ := heavier
    have := needs.weightOn_le cell
    exact exists_heaviest needs cell
  · exact ⟨start, by grind⟩
termination_by needs.weight - needs.weightOn start

/-- The player blocks the heaviest cell. No move then adds more than the block took away. -/
theorem safeFor_of_potential (rounds) {needs : Needs} (distinct : ∀ need ∈ needs, need.Nodup)
    (light : ∀ move, needs.weight + needs.weightOn move < wholeWeight) :
    (contest needs []).SafeFor rounds := by
  induction rounds generalizing needs with
  | zero => trivial
  | succ rounds ih =>
    refine .inr fun move => ?_
    have stillLight := Nat.lt_of_le_of_lt (weight_take needs move) (light move)
    have mem_erase {need cell} (mem : need ∈ needs) :=
      (distinct need mem).mem_erase_iff (a := cell) (b := move)
    obtain ⟨answer, heaviest⟩ := exists_heaviest (needs.map (·.erase move)) 0
    refine ⟨fun ⟨need, mem, _⟩ => ?_, answer,
      (ih (needs := (needs.map (·.erase move)).filter (!has answer ·)) ?_ fun cell => ?_).mono
        ⟨?_, nofun⟩⟩
    · have := weightOf_le_weight (List.mem_map_of_mem (f := (·.erase move)) mem)
      rw [show need.erase move = [] from List.eq_nil_iff_forall_not_mem.2 (by grind)] at this
      exact absurd (Nat.lt_of_le_of_lt this stillLight) (by decide)
    · intro rest mem
      obtain ⟨need, earlier, rfl⟩ := List.mem_map.1 (List.mem_filter.1 mem).1
      exact (distinct need earlier).erase _
    · have := weight_block (needs.map (·.erase move)) answer cell
      have := heaviest cell
      omega
    · exact fun cells ⟨need, mem, _⟩ =>
        ⟨need.erase move, List.mem_filter.2 ⟨List.mem_map_of_mem mem, by grind⟩, by grind⟩

theorem safe_of_potential {opponent : Needs} {size} (onBoard : opponent.AreOnBoard size)
    (checked : opponent.hasSafePotential (List.range size)) (player) :
    (contest opponent player).Safe := by
  simp [hasSafePotential] at checked
  refine fun rounds =>
    (safeFor_of_potential rounds (fun need mem => (onBoard need mem).1) fun move => ?_).mono
    ⟨fun _ => id, nofun⟩
  by_cases within : move < size
  · exact checked.2 move within
  · suffices opponent.weightOn move = 0 by omega
    clear checked
    induction opponent <;> grind [weightOn, AreOnBoard]

end Inarow.Needs
