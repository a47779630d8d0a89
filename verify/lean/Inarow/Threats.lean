import Inarow.Rules

/-!
Threats in free placement, and the ways in which they win. Sequences and attacks rest on these.
-/
namespace Inarow

/-- The side lacks just this cell of the line. -/
def Line.IsThreat (line : Line) (board : Board) (side : Side) (cell : Nat) : Prop :=
  cell ∈ line.cells ∧ board cell = none ∧
    (∀ each ∈ line.cells, each = cell ∨ board each = some side) ∧
    ∀ each ∈ line.flanks, board each ≠ some side

def Game.IsThreat (game : Game) (board : Board) (side : Side) (cell : Nat) : Prop :=
  ∃ line ∈ game.lines, line.IsThreat board side cell

/-- The player, to move, meets the goal, unless a side has a line already. -/
def Game.WinsOnMove (game : Game) (goal : Goal) (board : Board) : Prop :=
  game.HasEmpty board ∧ (game.HasNoLine board → game.Reaches goal board goal.player)

theorem Game.IsThreat.put {game : Game} {board side cell move}
    (threat : game.IsThreat board side cell) (elsewhere : move ≠ cell) (empty : board move = none) :
    game.IsThreat (board.put move side.other) side cell := by
  obtain ⟨line, mem, threat⟩ := threat
  exact ⟨line, mem, by grind [Line.IsThreat]⟩

namespace Rules
variable (rules : Rules) {goal : Goal} {board : Board} {cell : Nat}

theorem threat_within {side} (threat : rules.game.IsThreat board side cell) :
    cell < rules.game.size ∧ board cell = none :=
  have ⟨_, mem, on, empty, _⟩ := threat
  ⟨rules.line_within mem on, empty⟩

section
variable (free : rules.game.IsFreePlacement)
include free

theorem wins_by_move (within : cell < rules.game.size) (empty : board cell = none)
    (next : rules.game.HasNoLine (board.put cell goal.player) →
      rules.game.Reaches goal (board.put cell goal.player) goal.player.other) :
    rules.game.WinsOnMove goal board := by
  refine ⟨⟨cell, within, empty⟩, fun noLine => ?_⟩
  refine .someMove cell (Game.not_isOver.2 ⟨noLine, cell, within, empty⟩)
    ((Game.playable_iff_empty free).2 ⟨within, empty⟩) ?_
  by_cases made : rules.game.HasLine (board.put cell goal.player) goal.player
  · exact .ended (.inl ⟨_, made⟩) (Game.meets_of_lines free.2 (fun _ => made) (noLine.other empty))
  · exact next (noLine.put empty made)

theorem wins_by_threat (threat : rules.game.IsThreat board goal.player cell) :
    rules.game.WinsOnMove goal board := by
  have ⟨within, empty⟩ := rules.threat_within threat
  obtain ⟨line, mem, threat⟩ := threat
  refine rules.wins_by_move free within empty fun noLine =>
    (noLine goal.player ⟨line, mem, ?_⟩).elim
  have := @rules.flank _ cell mem
  grind [Line.IsThreat]

/-- The player's move leaves the opponent no threat, and a loss after every reply. -/
theorem wins_by_forcing (within : cell < rules.game.size) (empty : board cell = none)
    (hasMove : rules.game.HasEmpty (board.put cell goal.player))
    (noThreat : ∀ move, ¬rules.game.IsThreat (board.put cell goal.player) goal.player.other move)
    (replies : ∀ move < rules.game.size, board.put cell goal.player move = none →
      rules.game.WinsOnMove goal ((board.put cell goal.player).put move goal.player.other)) :
    rules.game.WinsOnMove goal board := by
  refine rules.wins_by_move free within empty fun noLine => ?_
  refine .everyMove (Game.not_isOver.2 ⟨noLine, hasMove⟩) fun move ⟨within, empty, _⟩ => ?_
  refine (replies move within empty).2 (noLine.put empty fun made => ?_)
  obtain ⟨_, line, mem, _⟩ := Game.line_of_move noLine empty made
  exact noThreat move ⟨line, mem, by grind [Line.IsThreat]⟩

end
end Rules

/-- The one cell of these that is not the side's, if there is just one. -/
def onlyGap {size} (grid : Grid size) (side : Side) : List Nat → Option Nat
  | [] => none
  | cell :: rest =>
    if grid.isOf cell side then onlyGap grid side rest
    else if grid.isEmpty cell && rest.all (grid.isOf · side) then some cell else none

theorem onlyGap_eq_some {size} {grid : Grid size} {side cells gap} (distinct : cells.Nodup) :
    onlyGap grid side cells = some gap ↔
      gap ∈ cells ∧ grid.board gap = none ∧ ∀ each ∈ cells, each = gap ∨
        grid.board each = some side := by
  induction cells with
  | nil => simp [onlyGap]
  | cons cell rest ih => simp [onlyGap]; grind

@[inline] def Line.threat {size} (line : Line) (grid : Grid size) (side : Side) : Option Nat :=
  (onlyGap grid side line.cells).filter fun _ => !line.isFlankedBy grid side

theorem Line.threat_eq_some {size} {grid : Grid size} {line : Line} {side cell}
    (distinct : line.cells.Nodup) :
    line.threat grid side = some cell ↔ line.IsThreat grid.board side cell := by
  simp [threat, IsThreat, onlyGap_eq_some distinct, isFlankedBy, and_assoc]

/-- A cell is here once for each line that it would complete. -/
def Rules.threatsOf (rules : Rules) (grid : rules.Grid) (side : Side) : List Nat :=
  rules.lines.filterMap (·.threat grid side)

theorem Rules.mem_threatsOf (rules : Rules) {grid side cell} :
    cell ∈ rules.threatsOf grid side ↔ rules.game.IsThreat grid.board side cell := by
  simp only [threatsOf, List.mem_filterMap, lines_eq]
  exact exists_congr fun line => and_congr_right fun mem =>
    Line.threat_eq_some (rules.line_nodup mem)

end Inarow
