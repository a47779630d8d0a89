import Inarow.CellSet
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
def AreOnBoard (needs : Needs) (size : Nat) : Prop :=
  ∀ need ∈ needs, need.Nodup ∧ ∀ cell ∈ need, cell < size

/-- Whether one of the needs has no other cells than these. -/
def anyWithin (needs : Needs) (cells : List Nat) : Bool :=
  let set := CellSet.ofList cells
  needs.any (·.all set.has)

theorem anyWithin_sound {needs : Needs} {cells} (checked : needs.anyWithin cells) :
    needs.MetBy (· ∈ cells) := by
  simp [anyWithin] at checked
  grind [MetBy]

/-- Rule 1, for the opponent's needs. -/
def takePair (needs : Needs) (one other : Nat) : Needs :=
  match needs with
  | [] => []
  | need :: rest =>
    let rest := takePair rest one other
    match has one need, has other need with
    | true, true => rest
    | false, false => need :: rest
    | _, _ => need.filter (fun cell => cell != one && cell != other) :: rest

/-- Rule 1, for the player's. -/
def losePair (needs : Needs) (one other : Nat) : Needs :=
  needs.filter fun need => !has one need && !has other need

theorem mem_takePair {needs : Needs} {one other rest} :
    rest ∈ needs.takePair one other ↔ ∃ need ∈ needs, ¬(one ∈ need ∧ other ∈ need) ∧
      rest = need.filter fun cell => cell != one && cell != other := by
  induction needs with
  | nil => simp [takePair]
  | cons need needs ih =>
    have := List.filter_eq_self (l := need) (p := fun cell => cell != one && cell != other)
    simp only [takePair, List.mem_cons, exists_eq_or_imp, ← ih]
    clear ih
    split <;> grind

theorem AreOnBoard.pair {opponent player : Needs} {size}
    (onBoard : (opponent ++ player).AreOnBoard size) (one other) :
    (opponent.takePair one other ++ player.losePair one other).AreOnBoard size := by
  intro rest mem
  rcases List.mem_append.1 mem with mem | mem
  · obtain ⟨need, earlier, -, rfl⟩ := mem_takePair.1 mem
    have ⟨distinct, within⟩ := onBoard need (by simp [earlier])
    exact ⟨distinct.filter _, by grind⟩
  · exact onBoard rest (by grind [losePair])

theorem safe_of_pair {opponent player : Needs} {one other} (differ : one ≠ other)
    (safe : (contest (opponent.takePair one other) (player.losePair one other)).Safe) :
    (contest opponent player).Safe := by
  refine (safe.mono ⟨?_, ?_⟩).of_paired differ
  · rintro cells (⟨need, mem, _⟩ | ⟨need, mem, _⟩) <;>
      exact ⟨_, mem_takePair.2 ⟨need, mem, by grind, rfl⟩, by grind⟩
  · exact fun cells ⟨need, mem, _⟩ => ⟨need, by grind [losePair]⟩

/-- Rule 2. A need can contain only one that is no longer, so the shortest are taken first. -/
def withoutRedundant (needs : Needs) : Needs :=
  (needs.mergeSort (·.length ≥ ·.length)).foldr (init := []) fun need kept =>
    if anyWithin kept need then kept else need :: kept

theorem withoutRedundant_subset (needs : Needs) :
    ∀ need ∈ needs.withoutRedundant, need ∈ needs := by
  intro need mem
  rw [← List.mem_mergeSort (le := (·.length ≥ ·.length))]
  unfold withoutRedundant at mem
  generalize needs.mergeSort _ = sorted at *
  induction sorted <;> grind

theorem metBy_withoutRedundant {needs : Needs} {cells} (met : needs.MetBy cells) :
    needs.withoutRedundant.MetBy cells := by
  obtain ⟨need, mem, met⟩ := met
  rw [← List.mem_mergeSort (le := (·.length ≥ ·.length))] at mem
  unfold withoutRedundant
  generalize needs.mergeSort _ = sorted at *
  induction sorted with
  | nil => contradiction
  | cons first rest ih =>
    rw [List.foldr_cons]
    rcases List.mem_cons.1 mem with rfl | later <;> split
    · obtain ⟨smaller, kept, _⟩ := anyWithin_sound ‹_›
      exact ⟨smaller, kept, by grind⟩
    · exact ⟨need, List.mem_cons_self, met⟩
    · exact ih later
    · exact (ih later).imp fun _ => And.imp_left (List.mem_cons_of_mem _)

theorem safe_of_withoutRedundant {opponent player : Needs}
    (safe : (contest opponent.withoutRedundant player.withoutRedundant).Safe) :
    (contest opponent player).Safe :=
  safe.mono ⟨fun _ => metBy_withoutRedundant,
    fun _ ⟨need, mem, met⟩ => ⟨need, withoutRedundant_subset _ _ mem, met⟩⟩

end Needs
end Inarow
