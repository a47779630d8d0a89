import Inarow.OpponentLines

/-!
docs/proofs.md, "Attacks". Each is played out where a lemma names it, and gives zones if it wins.
-/
namespace Inarow

/-- Attacks, by their numbers from 0. -/
structure Replies where
  toAnyMove : List Nat := []
  listed : List (Nat × Nat) := []

structure Attack where
  cell : Nat
  replies : Replies

/-- The player, to move, wins with any extra stones that the zones allow. -/
def Game.WinsWithin (game : Game) (goal : Goal) (board : Board) (zones : Zones) : Prop :=
  ∀ extra, zones.Allow extra → game.WinsOnMove goal (board.add goal.player.other extra)

/-- The same after a move of the opponent's. -/
def Game.MeetsWithin (game : Game) (goal : Goal) (board : Board) (move : Nat) (zones : Zones) :
    Prop :=
  move < game.size → board move = none →
    game.WinsWithin goal (board.put move goal.player.other) zones

namespace Rules
variable (rules : Rules)

/-- A way to play out an attack, given its number. -/
abbrev Replay := rules.Grid → OpponentLines → Nat → Option Zones

def IsSound (goal : Goal) (replay : rules.Replay) : Prop :=
  ∀ grid opponent attack zones, opponent.CoverAll rules.game grid.board goal.player.other →
    replay grid opponent attack = some zones → rules.game.WinsWithin goal grid.board zones

/-- The zones of the first reply that wins after the move. -/
@[specialize] def meet (replay : rules.Replay) (player : Side) (grid : rules.Grid)
    (opponent : OpponentLines) (replies : Replies) (move : Nat) : Option Zones :=
  let next := grid.put move player.other
  let replay := replay next (opponent.afterMove rules next player.other move)
  let ifListed := fun (against, attack) => if against = move then replay attack else none
  replies.listed.findSome? ifListed <|> replies.toAnyMove.findSome? replay

/-- Each attack that wins after a pass meets the moves outside its inner zone. -/
@[specialize] def afterPasses (replay : Nat → Option Zones) (moves : CellSet) (zones : Zones) :
    List Nat → CellSet × Zones
  | [] => (moves, zones)
  | attack :: rest =>
    match replay attack with
    | none => afterPasses replay moves zones rest
    | some found =>
      afterPasses replay (moves.inter found.inner) (zones.union found.withOneStoneSpent) rest

/-- The moves that have to be tried, and zones within which all the others are met. -/
@[inline] def movesToTry (replay : Nat → Option Zones) (replies : Replies) (threats : List Nat) :
    CellSet × Zones :=
  match threats with
  | [] => afterPasses replay .all .empty replies.toAnyMove
  | first :: others =>
    match others.find? (· != first) with
    | none => (CellSet.empty.insert first, Zones.empty.reserve first)
    | some second => (.empty, (Zones.empty.reserve first).reserve second)

@[specialize] def meetAll {size} (meet : Nat → Option Zones) (grid : Grid size) (moves : CellSet)
    (zones : Zones) : List Nat → Option Zones
  | [] => zones
  | move :: rest =>
    if moves.has move && grid.isEmpty move then
      (meet move).bind fun found => meetAll meet grid moves (zones.union found) rest
    else meetAll meet grid moves zones rest

def threatsThrough (grid : rules.Grid) (cell : Nat) (side : Side) : List Nat :=
  (rules.through.get cell).filterMap (·.1.threat grid side)

/-- Each step fills a cell, so `depth` never runs out if it starts at their number. -/
def replay (attacks : Array Attack) (player : Side) : (depth : Nat) → rules.Replay
  | 0, _, _, _ => none
  | depth + 1, grid, opponent, attack => attacks[attack]?.bind fun ⟨cell, replies⟩ =>
    if cell < rules.size && grid.isEmpty cell then
      let next := grid.put cell player
      let opponent := opponent.afterBlock cell
      if rules.hasLineThrough next cell player then some (Zones.empty.reserve cell)
      else if opponent.threats.isEmpty && rules.hasEmpty next then
        let deeper := replay attacks player depth
        let (moves, zones) :=
          movesToTry (deeper next opponent) replies (rules.threatsThrough next cell player)
        meetAll (rules.meet deeper player next opponent replies) next moves
          ((zones.union opponent.zones).reserve cell) rules.cells
      else none
    else none

variable {rules} {goal : Goal}

theorem meet_sound {replay grid opponent replies move zones} (sound : rules.IsSound goal replay)
    (cover : OpponentLines.CoverAll opponent rules.game grid.board goal.player.other)
    (met : rules.meet replay goal.player grid opponent replies move = some zones) :
    rules.game.MeetsWithin goal grid.board move zones := by
  intro within empty
  rw [← grid.board_put within]
  suffices ∃ attack,
    replay _ (opponent.afterMove rules (grid.put move goal.player.other) goal.player.other move)
      attack = some zones from
    this.elim fun attack => sound _ _ attack _ (cover.afterMove within empty)
  simp only [meet, Option.orElse_eq_orElse, Option.orElse_eq_or, Option.or_eq_some_iff] at met
  rcases met with listed | ⟨_, any⟩
  · obtain ⟨⟨_, attack⟩, _, wins⟩ := List.exists_of_findSome?_eq_some listed
    exact ⟨attack, (Option.ite_none_right_eq_some.1 wins).2⟩
  · obtain ⟨attack, _, wins⟩ := List.exists_of_findSome?_eq_some any
    exact ⟨attack, wins⟩

theorem afterPasses_sound {replay : Nat → Option Zones} {board}
    (sound : ∀ attack zones, replay attack = some zones → rules.game.WinsWithin goal board zones)
    (attacks) (moves : CellSet) (zones) (move)
    (sofar : ¬moves.has move → rules.game.MeetsWithin goal board move zones) :
    ¬(afterPasses replay moves zones attacks).1.has move →
      rules.game.MeetsWithin goal board move (afterPasses replay moves zones attacks).2 := by
  fun_induction afterPasses replay moves zones attacks with
  | case1 => exact sofar
  | case2 _ _ _ _ _ ih => exact ih sofar
  | case3 moves zones attack _ found wins ih =>
    refine ih fun skipped within empty extra allowed => ?_
    by_cases earlier : moves.has move
    · have := sound attack found wins _
        (allowed.union.2.withOneStoneSpent (by simp_all) (rules.small within))
      rwa [Board.add_cons empty, Board.put_add] at this
    · exact sofar earlier within empty extra allowed.union.1

theorem movesToTry_sound (free : rules.game.IsFreePlacement) {replay : Nat → Option Zones}
    {board threats}
    (sound : ∀ attack zones, replay attack = some zones → rules.game.WinsWithin goal board zones)
    (real : ∀ cell ∈ threats, rules.game.IsThreat board goal.player cell) (replies move) :
    ¬(movesToTry replay replies threats).1.has move →
      rules.game.MeetsWithin goal board move (movesToTry replay replies threats).2 := by
  have byThreat {cell extra} (mem : cell ∈ threats) (stays : move ≠ cell) (spared : cell ∉ extra)
      (empty : board move = none) :=
        rules.wins_by_threat free (((real cell mem).put stays empty).add spared)
  fun_cases movesToTry replay replies threats with
  | case1 =>
    exact afterPasses_sound sound _ _ _ _ fun skipped within =>
      (skipped (CellSet.has_all (rules.small within))).elim
  | case2 first others =>
    intro skipped within empty extra allowed
    have := rules.small within
    exact byThreat List.mem_cons_self (by grind) allowed.reserve.2 empty
  | case3 first others second found =>
    intro _ _ empty extra allowed
    by_cases blocks : move = first
    · exact byThreat (by grind) (by grind) allowed.reserve.2 empty
    · exact byThreat List.mem_cons_self blocks allowed.reserve.1.reserve.2 empty

theorem meetAll_sound {size} {meet : Nat → Option Zones} {grid : Grid size}
    {moves zones cells result extra} (met : meetAll meet grid moves zones cells = some result)
    (allowed : result.Allow extra) :
    zones.Allow extra ∧ ∀ move ∈ cells, moves.has move → grid.board move = none →
      ∃ found, meet move = some found ∧ found.Allow extra := by
  induction cells generalizing zones with
  | nil => simp_all [meetAll]
  | cons move rest ih =>
    unfold meetAll at met
    split at met
    · obtain ⟨found, wins, met⟩ := Option.bind_eq_some_iff.1 met
      have ⟨both, later⟩ := ih met
      exact ⟨both.union.1, List.forall_mem_cons.2 ⟨fun _ _ => ⟨found, wins, both.union.2⟩, later⟩⟩
    · exact ⟨(ih met).1, List.forall_mem_cons.2 ⟨by simp_all, (ih met).2⟩⟩

theorem threatsThrough_sound {grid cell side threat}
    (mem : threat ∈ rules.threatsThrough grid cell side) :
    rules.game.IsThreat grid.board side threat := by
  obtain ⟨entry, through, is⟩ := List.mem_filterMap.1 mem
  have mem := (rules.mem_through.1 through).1
  exact ⟨entry.1, mem, (Line.threat_eq_some (rules.line_nodup mem)).1 is⟩

theorem replay_sound (free : rules.game.IsFreePlacement) (attacks depth) :
    rules.IsSound goal (rules.replay attacks goal.player depth) := by
  induction depth with
  | zero => exact fun _ _ _ _ _ wins => nomatch wins
  | succ depth deeper =>
    intro grid opponent attack result cover wins extra allowed
    obtain ⟨⟨cell, replies⟩, -, wins⟩ := Option.bind_eq_some_iff.1 wins
    obtain ⟨legal, wins⟩ := Option.ite_none_right_eq_some.1 wins
    have ⟨within, empty⟩ : cell < rules.game.size ∧ grid.board cell = none := by simpa using legal
    have cover := cover.afterBlock empty
    have after := (grid.board.put_add cell goal.player goal.player.other extra)
    rw [← grid.board_put within] at cover after
    generalize grid.put cell goal.player = next at *
    dsimp only at wins
    split at wins
    -- The stone makes a line, and the opponent's stones cannot undo that.
    · cases wins
      obtain ⟨line, mem, _, cells, flanks⟩ := (rules.hasLineThrough_iff _).1 ‹_›
      refine rules.wins_by_move free within (by grind [allowed.reserve.2]) fun noLine => ?_
      exact (noLine goal.player ⟨line, mem, by rw [after]; grind⟩).elim
    obtain ⟨calm, wins⟩ := Option.ite_none_right_eq_some.1 wins
    simp only [Bool.and_eq_true, List.isEmpty_iff, hasEmpty_iff] at calm
    have ⟨allowed, tried⟩ := meetAll_sound wins allowed
    have met (move) (within : move < rules.game.size) (empty : next.board move = none) :
        rules.game.WinsOnMove goal
          ((next.board.add goal.player.other extra).put move goal.player.other) := by
      rw [Board.put_add]
      refine Classical.byCases (fun isTried => ?_) fun skipped =>
        movesToTry_sound free (fun attack zones => deeper _ _ attack zones cover)
          (fun _ => threatsThrough_sound) replies move skipped within empty extra
            allowed.reserve.1.union.1
      obtain ⟨found, wins, allowed⟩ := tried move (by simpa) isTried empty
      exact meet_sound deeper cover wins within empty extra allowed
    refine rules.wins_by_forcing free within (by grind [allowed.reserve.2]) ?_ ?_ ?_ <;> rw [after]
    -- The extra stones do not fill the board: the cell that meets a move is empty.
    · obtain ⟨move, within, empty⟩ := calm.2
      obtain ⟨answer, within, empty⟩ := (met move within empty).1
      exact ⟨answer, within, by grind⟩
    · exact cover.no_threat calm.1 allowed.reserve.1.union.2
    · exact fun move within empty => met move within (by grind)

variable (rules) (attacks : Array Attack) (player : Side) (grid : rules.Grid) (replies : Replies)

/-- The opponent's moves that are met by a lemma's replies. -/
def metByReplies (wanted : List Nat) : List Nat :=
  let opponent := OpponentLines.of rules grid player.other
  let replay := rules.replay attacks player rules.size
  let moves := (movesToTry (replay grid opponent) replies (rules.threatsOf grid player)).1
  wanted.filter fun move =>
    !moves.has move || (rules.meet replay player grid opponent replies move).isSome

theorem metByReplies_sound (free : rules.game.IsFreePlacement) {goal : Goal} {wanted move}
    (met : move ∈ rules.metByReplies attacks goal.player grid replies wanted)
    (legal : rules.game.Playable grid.board move) :
    rules.game.WinsOnMove goal (grid.board.put move goal.player.other) := by
  have cover := OpponentLines.coverAll_of rules grid goal.player.other
  have sound := replay_sound (goal := goal) free attacks rules.size
  suffices ∃ zones, rules.game.MeetsWithin goal grid.board move zones from
    this.elim fun zones meets => by simpa using meets legal.1 legal.2.1 [] zones.allow_nil
  rcases Bool.or_eq_true .. ▸ (List.mem_filter.1 met).2 with skipped | tried
  · exact ⟨_, movesToTry_sound free (fun attack zones => sound _ _ attack zones cover)
      (fun _ => rules.mem_threatsOf.1) replies move (by simpa using skipped)⟩
  · obtain ⟨zones, wins⟩ := Option.isSome_iff_exists.1 tried
    exact ⟨zones, meet_sound sound cover wins⟩

end Rules
end Inarow
