import Inarow.Pattern.Contest
import Inarow.Rules

/-! A board whose contest is safe is not lost. Nothing here is run. -/
namespace Inarow

/-- With those of `cells` that are empty, the side would have all the cells of a line. -/
def Game.WouldFill (game : Game) (board : Board) (side : Side) (cells : Nat → Prop) : Prop :=
  ∃ line ∈ game.lines, ∀ cell ∈ line.cells, board cell = some side ∨ board cell = none ∧ cells cell

/-- Under `exact` the player's lines do not count, since its own stones could spoil them. -/
def Game.contestOf (game : Game) (player : Side) (board : Board) : Contest where
  opponent := game.WouldFill board player.other
  player cells := game.exact = false ∧ game.WouldFill board player cells
  opponent_mono := fun ⟨line, mem, _⟩ _ => ⟨line, mem, by grind⟩
  player_mono := fun ⟨normal, line, mem, _⟩ _ => ⟨normal, line, mem, by grind⟩

theorem Rules.holds_of_safe (rules : Rules) {goal : Goal} {board}
    (free : rules.game.IsFreePlacement) (draws : goal.mustWin = false)
    (safe : (rules.game.contestOf goal.player board).Safe) : rules.game.Holds goal board := by
  have meets {board} := Game.meets_of_lines (board := board) (goal := goal) free.2 (by grind)
  refine Game.holds_of_invariant
    (fun board => (rules.game.contestOf goal.player board).SafeFor (rules.game.empties board))
    ?_ board (safe _)
  intro board move safe isOpen legal
  have empty := legal.2.1
  rw [← legal.empties goal.player.other] at safe
  rcases safe with ⟨normal, line, mem, _⟩ | all
  · exact (isOpen
      (.inl ⟨goal.player, line, mem, by grind, fun _ on => by grind [rules.flank mem on]⟩)).elim
  obtain ⟨noLine, wanted, safe⟩ := all move
  refine ⟨fun _ => meets fun ⟨line, mem, _, _⟩ => noLine ⟨line, mem, by grind⟩, fun isOpen => ?_⟩
  obtain ⟨noLine, any, anyIsEmpty⟩ := Game.not_isOver.1 isOpen
  -- Where the contest has a pass, any move will do.
  obtain ⟨answer, isEmpty, same⟩ :
    ∃ answer, (answer < rules.game.size ∧ board.put move goal.player.other answer = none) ∧
      (wanted < rules.game.size → board.put move goal.player.other wanted = none →
        answer = wanted) := by
    by_cases can : wanted < rules.game.size ∧ board.put move goal.player.other wanted = none
    · exact ⟨wanted, can, by simp⟩
    · exact ⟨any, anyIsEmpty, by grind⟩
  have playable := (Game.playable_iff_empty free).2 isEmpty
  rw [← playable.empties goal.player] at safe
  refine ⟨answer, playable, fun _ => meets (noLine.other isEmpty.2), safe.fewer.mono ⟨?_, ?_⟩⟩
  · exact fun _ ⟨line, mem, cells⟩ =>
      ⟨line, mem, fun cell on => by grind [cells cell on, rules.line_within mem on]⟩
  · exact fun _ ⟨normal, line, mem, cells⟩ =>
      ⟨normal, line, mem, fun cell on => by grind [cells cell on, rules.line_within mem on]⟩

end Inarow
