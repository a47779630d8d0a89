import Inarow.Pattern.Needs

/-! Rule 5 of "Patterns" in docs/proofs.md. -/
namespace Inarow.Needs

/-- A move is met if another is that is in all of its needs: the player swaps the two in its
strategy. -/
theorem meets_of_dominated {opponent player : Needs} {move better}
    (meets : (contest opponent player).Meets better)
    (dominates : ∀ need ∈ opponent ++ player, move ∈ need → better ∈ need) :
    (contest opponent player).Meets move := by
  obtain ⟨noLine, answer, safe⟩ := meets
  let swap (cell : Nat) := if cell = move then better else if cell = better then move else cell
  refine ⟨fun ⟨need, mem, _⟩ => noLine ⟨need, mem, by grind⟩, swap answer, fun rounds =>
    (safe rounds).rename (source := swap) (image := swap) ⟨?_, ?_⟩ (by grind)⟩
  · refine fun cells ⟨need, mem, met⟩ => ⟨need, mem, fun cell on => ?_⟩
    grind [met cell on, met better, dominates need (by simp [mem])]
  · refine fun cells ⟨need, mem, met⟩ => ⟨need, mem, fun cell on => ?_⟩
    grind [met cell on, met better, dominates need (by simp [mem])]

/-- Whether a `met` cell is in all the needs that `move` is in. If it is in none, any will do. -/
@[inline] def isDominated (needs : Needs) (met : Nat → Bool) (move : Nat) : Bool :=
  match needs.filter (has move) with
  | [] => true
  | first :: others => first.any fun cell => met cell && others.all (has cell)

theorem meets_of_isDominated {opponent player : Needs} {met : Nat → Bool} {move any}
    (anyIsMet : met any) (sound : ∀ cell, met cell → (contest opponent player).Meets cell)
    (checked : isDominated (opponent ++ player) met move) :
    (contest opponent player).Meets move := by
  have mem_filter (need) := List.mem_filter (as := opponent ++ player) (p := has move) (x := need)
  unfold isDominated at checked
  generalize List.filter _ _ = holding at *
  cases holding with
  | nil => exact meets_of_dominated (sound any anyIsMet) fun need => by grind [mem_filter need]
  | cons first others =>
    simp at checked
    obtain ⟨cell, _, isMet, _⟩ := checked
    exact meets_of_dominated (sound cell isMet) fun need => by grind [mem_filter need]

end Inarow.Needs
