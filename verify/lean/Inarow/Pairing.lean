import Inarow.Rules

/-! docs/proofs.md, "Pairings". -/
namespace Inarow

/-- Both cells are empty, and when one is taken the other is playable. -/
def Game.IsOpenPair (game : Game) (board : Board) (one other : Nat) : Prop :=
  one < game.size ∧ other < game.size ∧ board one = none ∧ board other = none ∧
    (game.under one = some other ∨ game.under other = some one ∨
      game.Playable board one ∧ game.Playable board other)

def areDisjoint : List (Nat × Nat) → Bool
  | [] => true
  | (one, other) :: rest =>
    one != other && rest.all (fun (a, b) => a != one && a != other && b != one && b != other) &&
      areDisjoint rest

theorem areDisjoint_sound {pairs} (checked : areDisjoint pairs) :
    ∀ pair ∈ pairs, pair.1 ≠ pair.2 ∧
      ∀ next ∈ pairs, next = pair ∨ next.1 ≠ pair.1 ∧ next.1 ≠ pair.2 ∧ next.2 ≠ pair.1 ∧
      next.2 ≠ pair.2 := by
  fun_induction areDisjoint pairs <;> grind

/-- The invariant: the player has a cell of each pair that is not open, and each line is stopped. -/
structure Game.IsPaired (game : Game) (player : Side) (pairs : List (Nat × Nat)) (board : Board) :
    Prop where
  pair : ∀ pair ∈ pairs,
    game.IsOpenPair board pair.1 pair.2 ∨ board pair.1 = some player ∨ board pair.2 = some player
  line : ∀ line ∈ game.lines, (∃ cell ∈ line.cells, board cell = some player) ∨
    (∃ cell ∈ line.flanks, board cell = some player.other) ∨ ∃ pair ∈ pairs, pair.1 ∈ line.cells ∧
      pair.2 ∈ line.cells

namespace Game
variable {game : Game} {player : Side} {pairs : List (Nat × Nat)} {board : Board}
    {move answer : Nat}

theorem IsOpenPair.symm {one other} (pair : game.IsOpenPair board one other) :
    game.IsOpenPair board other one := by
  grind [IsOpenPair]

theorem IsOpenPair.partner {other side} (pair : game.IsOpenPair board move other)
    (differ : move ≠ other) (legal : game.Playable board move) :
    game.Playable (board.put move side) other := by
  grind [IsOpenPair, Playable]

theorem IsOpenPair.put {one other} (pair : game.IsOpenPair board one other) (side) (_ : move ≠ one)
    (_ : move ≠ other) : game.IsOpenPair (board.put move side) one other := by
  grind [IsOpenPair, Playable]

theorem IsPaired.no_line (paired : game.IsPaired player pairs board) (disjoint : areDisjoint pairs)
    (empty : board move = none) : ¬game.HasLine (board.put move player.other) player.other := by
  rintro ⟨line, mem, cells, flanks⟩
  rcases paired.line line mem with _ | _ | ⟨pair, mem, one, other⟩
  · grind
  · grind
  · grind [IsOpenPair, paired.pair pair mem, (areDisjoint_sound disjoint pair mem).1, cells _ one,
      cells _ other]

/-- The invariant comes back if a move in an open pair is answered in that pair. -/
theorem IsPaired.step (paired : game.IsPaired player pairs board) (empty : board move = none)
    (alsoEmpty : board.put move player.other answer = none)
    (answers : ∀ pair ∈ pairs, game.IsOpenPair board pair.1 pair.2 →
      (move = pair.1 → answer = pair.2) ∧ (move = pair.2 → answer = pair.1)) :
    game.IsPaired player pairs ((board.put move player.other).put answer player) := by
  refine ⟨fun pair mem => ?_, fun line mem => ?_⟩
  · rcases paired.pair pair mem with isOpen | taken
    · by_cases touched : answer = pair.1 ∨ answer = pair.2
      · grind
      · have := answers pair mem isOpen
        exact .inl ((isOpen.put _ (by grind) (by grind)).put _ (by grind) (by grind))
    · grind
  · rcases paired.line line mem with ⟨cell, on, _⟩ | ⟨cell, on, _⟩ | hasPair
    · exact .inl ⟨cell, on, by grind⟩
    · exact .inr (.inl ⟨cell, on, by grind⟩)
    · exact .inr (.inr hasPair)

end Game

namespace Rules
variable (rules : Rules) (goal : Goal) (grid : rules.Grid) (pairs : List (Nat × Nat))

def isOpenPair (one other : Nat) : Bool :=
  one < rules.size && other < rules.size && grid.isEmpty one && grid.isEmpty other &&
    (rules.under.get one = some other || rules.under.get other = some one ||
      rules.isPlayable grid one && rules.isPlayable grid other)

def isStopped (line : Line) : Bool :=
  line.cells.any (grid.isOf · goal.player) || line.isFlankedBy grid goal.player.other ||
    pairs.any fun pair => has pair.1 line.cells && has pair.2 line.cells

def flawInPairing : Option String :=
  if goal.mustWin || rules.game.misere then some "a pairing only holds a draw, and not in misere"
  else if !areDisjoint pairs then some "a cell is paired twice"
  else if !pairs.all fun pair => rules.isOpenPair grid pair.1 pair.2 then
    some "a pair is not two empty cells that are playable or one on the other"
  else if !rules.lines.all (rules.isStopped goal grid pairs) then
    some "a line of the opponent's holds no pair"
  else none

theorem pairing_sound (checked : rules.flawInPairing goal grid pairs = none) :
    rules.game.Holds goal grid.board := by
  simp only [flawInPairing, ite_some_eq_none, Bool.not_eq_true', Bool.not_eq_false,
    List.all_eq_true] at checked
  obtain ⟨allowed, disjoint, areOpen, stopped, -⟩ := checked
  have meets {board} :=
    Game.meets_of_lines (game := rules.game) (board := board) (goal := goal) (by grind) (by grind)
  refine Game.holds_of_invariant (rules.game.IsPaired goal.player pairs) ?_ _
    ⟨fun pair mem =>
      .inl (by simpa [isOpenPair, Game.IsOpenPair, and_assoc, or_assoc] using areOpen pair mem),
     fun line mem => by simpa [isStopped, Line.isFlankedBy, or_assoc] using stopped line (by simpa)⟩
  intro board move paired _ legal
  refine ⟨fun _ => meets (paired.no_line disjoint legal.2.1), fun isOpen => ?_⟩
  have ⟨noLine, cell, within, empty⟩ := Game.not_isOver.1 isOpen
  suffices ∃ answer, rules.game.Playable (board.put move goal.player.other) answer ∧
      ∀ pair ∈ pairs, rules.game.IsOpenPair board pair.1 pair.2 →
        (move = pair.1 → answer = pair.2) ∧ (move = pair.2 → answer = pair.1) from
    have ⟨answer, playable, answers⟩ := this
    ⟨answer, playable, fun _ => meets (noLine.other playable.2.1),
      paired.step legal.2.1 playable.2.1 answers⟩
  by_cases inPair :
    ∃ pair ∈ pairs, rules.game.IsOpenPair board pair.1 pair.2 ∧ (move = pair.1 ∨ move = pair.2)
  · obtain ⟨pair, mem, openPair, rfl | rfl⟩ := inPair <;>
      have ⟨differ, alone⟩ := areDisjoint_sound disjoint pair mem
    · exact ⟨pair.2, openPair.partner differ legal, fun next mem _ => by grind [alone next mem]⟩
    · exact ⟨pair.1, openPair.symm.partner differ.symm legal,
        fun next mem _ => by grind [alone next mem]⟩
  · have ⟨answer, playable⟩ := rules.exists_playable cell within empty
    exact ⟨answer, playable, by grind⟩

end Rules
end Inarow
