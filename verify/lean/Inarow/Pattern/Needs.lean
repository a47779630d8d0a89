import Inarow.Grid
import Inarow.Pattern.Contest

/-! A contest as the checker keeps it, and rules 1 and 2 of "Patterns" in docs/proofs.md. -/
namespace Inarow

/-- For each line that a side can still make, its empty cells. -/
abbrev Needs := List (List Nat)

namespace Needs

def MetBy (needs : Needs) (cells : Nat → Prop) : Prop := ∃ need ∈ needs, ∀ cell ∈ need, cells cell

def contest (opponent player : Needs) : Contest where
  opponent := opponent.MetBy
  player := player.MetBy
  opponent_mono := fun ⟨need, mem, _⟩ _ => ⟨need, mem, by grind⟩
  player_mono := fun ⟨need, mem, _⟩ _ => ⟨need, mem, by grind⟩

/-- Each need is of different cells of the board. -/
def AreOnBoard (needs : Needs) (size : Nat) : Prop := ∀ need ∈ needs, need.Nodup ∧ ∀ cell ∈ need, cell < size

def contains (whole : List Nat) : List Nat → Bool
  | [] => true
  | cell :: rest => has cell whole && contains whole rest

@[simp, grind =] theorem contains_iff {whole part} : contains whole part ↔ ∀ cell ∈ part, cell ∈ whole := by
  induction part <;> simp_all [contains]

/-- Rule 1, for the opponent's needs. -/
def takePair (needs : Needs) (one other : Nat) : Needs :=
  needs.filterMap fun need =>
    match has one need, has other need with
    | true, true => none
    | false, false => some need
    | _, _ => some (need.filter fun cell => cell != one && cell != other)

/-- Rule 1, for the player's. -/
def losePair (needs : Needs) (one other : Nat) : Needs :=
  needs.filter fun need => !has one need && !has other need

theorem mem_takePair {needs : Needs} {one other rest} : rest ∈ needs.takePair one other ↔
    ∃ need ∈ needs, ¬(one ∈ need ∧ other ∈ need) ∧ rest = need.filter fun cell => cell != one && cell != other := by
  simp only [takePair, List.mem_filterMap]
  refine exists_congr fun need => and_congr_right fun _ => ?_
  have := List.filter_eq_self (l := need) (p := fun cell => cell != one && cell != other)
  split <;> grind

theorem AreOnBoard.pair {opponent player : Needs} {size} (onBoard : (opponent ++ player).AreOnBoard size) (one other) :
    (opponent.takePair one other ++ player.losePair one other).AreOnBoard size := by
  intro rest mem
  rcases List.mem_append.1 mem with mem | mem
  · obtain ⟨need, earlier, -, rfl⟩ := mem_takePair.1 mem
    have ⟨distinct, within⟩ := onBoard need (by simp [earlier])
    exact ⟨distinct.filter _, by grind⟩
  · exact onBoard rest (by grind [losePair])

theorem safe_of_pair {opponent player : Needs} {one other} (differ : one ≠ other)
    (safe : (contest (opponent.takePair one other) (player.losePair one other)).Safe) : (contest opponent player).Safe := by
  refine (safe.mono ⟨?_, ?_⟩).of_paired differ
  · rintro cells (⟨need, mem, _⟩ | ⟨need, mem, _⟩) <;>
      exact ⟨_, mem_takePair.2 ⟨need, mem, by grind, rfl⟩, by grind⟩
  · exact fun cells ⟨need, mem, _⟩ => ⟨need, by grind [losePair]⟩

/-- Rule 2. -/
def withoutRedundant : Needs → Needs
  | [] => []
  | need :: rest =>
    let kept := withoutRedundant rest
    if kept.any (contains need) then kept else need :: kept.filter (!contains · need)

theorem withoutRedundant_subset (needs : Needs) : ∀ need ∈ needs.withoutRedundant, need ∈ needs := by
  induction needs <;> grind [withoutRedundant]

theorem metBy_withoutRedundant {needs : Needs} {cells} (met : needs.MetBy cells) : needs.withoutRedundant.MetBy cells := by
  induction needs with
  | nil => exact met
  | cons first rest ih =>
    simp only [withoutRedundant]
    obtain ⟨need, mem, met⟩ := met
    rcases List.mem_cons.1 mem with rfl | mem
    · split
      · obtain ⟨smaller, kept, _⟩ := List.any_eq_true.1 ‹_›
        exact ⟨smaller, kept, by grind⟩
      · exact ⟨need, by simp, met⟩
    · obtain ⟨need, kept, met⟩ := ih ⟨need, mem, met⟩
      split
      · exact ⟨need, kept, met⟩
      · by_cases dropped : contains need first
        · exact ⟨first, by simp, by grind⟩
        · exact ⟨need, by grind, met⟩

theorem safe_of_withoutRedundant {opponent player : Needs}
    (safe : (contest opponent.withoutRedundant player.withoutRedundant).Safe) : (contest opponent player).Safe :=
  safe.mono ⟨fun _ => metBy_withoutRedundant, fun _ ⟨need, mem, met⟩ => ⟨need, withoutRedundant_subset _ _ mem, met⟩⟩

end Needs
end Inarow
