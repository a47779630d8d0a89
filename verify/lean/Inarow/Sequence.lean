import Inarow.Threats

/-! docs/proofs.md, "Sequences". -/
namespace Inarow.Rules
variable (rules : Rules)

def sequenceWins (player : Side) (grid : rules.Grid) : List Nat → Bool
  | [] => false
  | move :: rest =>
    move < rules.size && grid.isEmpty move &&
      let next := grid.put move player
      match rules.threatsOf next player with
      | [] => false
      | block :: others =>
        (others.any (· != block) || sequenceWins player (next.put block player.other) rest) &&
          (rules.threatsOf next player.other).isEmpty

theorem sequenceWins_sound (free : rules.game.IsFreePlacement) {goal : Goal} {grid moves}
    (wins : rules.sequenceWins goal.player grid moves) : rules.game.WinsOnMove goal grid.board := by
  induction moves generalizing grid with
  | nil => contradiction
  | cons move rest ih =>
    simp [sequenceWins] at wins
    obtain ⟨⟨within, empty⟩, wins⟩ := wins
    split at wins
    · contradiction
    rename_i block others threats
    simp [List.eq_nil_iff_forall_not_mem, mem_threatsOf, grid.board_put within] at wins
    have isThreat (cell) (mem : cell ∈ block :: others) :
        rules.game.IsThreat (grid.board.put move goal.player) goal.player cell := by
      rwa [← threats, mem_threatsOf, grid.board_put within] at mem
    have atBlock := rules.threat_within (isThreat block (by simp))
    refine rules.wins_by_forcing free within empty ⟨block, atBlock⟩ wins.2 fun reply _ empty => ?_
    by_cases blocks : reply = block
    · rcases wins.1 with ⟨second, mem, differs⟩ | goesOn
      · exact rules.wins_by_threat free ((isThreat second (by simp [mem])).put (by omega) empty)
      · simpa [Grid.board_put, within, atBlock.1, blocks] using ih goesOn
    · exact rules.wins_by_threat free ((isThreat block (by simp)).put blocks empty)

end Inarow.Rules
