import Inarow.Checker

/-!
The definitions of `Spec.lean` as a program. The tests compare its values with the referee's, which
would show a definition that says too little or too much. The checker does not use it.
-/
namespace Inarow
namespace Rules
variable (rules : Rules) (goal : Goal)

def meets (grid : rules.Grid) : Bool :=
  let hasWon (side : Side) := rules.hasLine grid (if rules.game.misere then side.other else side)
  if goal.mustWin then hasWon goal.player else !hasWon goal.player.other

def minimax : (depth : Nat) → rules.Grid → (toMove : Side) → Bool
  | 0, _, _ => false
  | depth + 1, grid, toMove =>
    let moves := rules.cells.filter (rules.isPlayable grid)
    let after (move : Nat) := minimax depth (grid.put move toMove) toMove.other
    if rules.isOver grid then rules.meets goal grid
    else if toMove = goal.player then moves.any after else moves.all after

theorem minimax_iff {depth} {grid : rules.Grid} {toMove}
    (enough : rules.game.empties grid.board < depth) :
    rules.minimax goal depth grid toMove ↔ rules.game.Reaches goal grid.board toMove := by
  induction depth generalizing grid toMove with
  | zero => contradiction
  | succ depth ih =>
    have after {move} (legal : rules.game.Playable grid.board move) :
        rules.minimax goal depth (grid.put move toMove) toMove.other ↔
          rules.game.Reaches goal (grid.board.put move toMove) toMove.other := by
      rw [ih (by grind [grid.board_put legal.1, legal.empties toMove]), grid.board_put legal.1]
    have mem {move} : move ∈ rules.cells.filter (rules.isPlayable grid) ↔
      rules.game.Playable grid.board move := by
      simpa using fun legal => legal.1
    have meets : rules.meets goal grid ↔ rules.game.Meets goal grid.board := by
      grind [meets, Game.Meets, Game.HasWon, hasLine_iff]
    rw [minimax]
    split <;> rename_i over <;> rw [isOver_iff] at over
    · exact meets.trans ⟨.ended over, fun reaches => by cases reaches <;> trivial⟩
    simp only [apply_ite (· = true), List.any_eq_true, List.all_eq_true, mem]
    clear ih mem meets
    constructor
    · rcases toMove.eq_or_other goal.player with rfl | rfl
      · simpa using fun move legal wins =>
          Game.Forces.someMove move over legal ((after legal).1 wins)
      · simpa using fun all => Game.Forces.everyMove over fun move legal => by
          simpa using (after legal).1 (by simpa using all move legal)
    · intro reaches
      cases reaches with
      | ended => contradiction
      | someMove move _ legal next => simpa using ⟨move, legal, (after legal).2 next⟩
      | everyMove _ all =>
        rw [if_neg (Side.other_ne _)]
        exact fun move legal => (after legal).2 (by simpa using all move legal)

end Rules

def Header.isTrue (header : Header) : Bool :=
  header.goals.all fun goal =>
    header.rules.minimax goal
      (header.rules.game.empties header.grid.board + 1) header.grid header.toMove

theorem Header.isTrue_iff (header : Header) : header.isTrue ↔ header.claim.IsTrue := by
  simp only [isTrue, List.all_eq_true, header.rules.minimax_iff _ (Nat.lt_succ_self _)]
  refine ⟨header.restsOn_goals, ?_⟩
  obtain ⟨_, _, _, _, result, _⟩ := header
  cases result <;> simp only [goals, List.forall_mem_cons] <;> intro isTrue
  · exact ⟨isTrue, nofun⟩
  · exact ⟨isTrue.1, isTrue.2, nofun⟩
  · exact ⟨isTrue, nofun⟩

end Inarow
