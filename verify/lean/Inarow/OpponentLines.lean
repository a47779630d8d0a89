import Inarow.Zones

/-! Zones within which extra stones give the opponent no threat, kept up to date move by move. -/
namespace Inarow

/-- The opponent's lines, as they stand or stood earlier in an attack. -/
structure OpponentLines where
  threats : List Nat
  zones : Zones

/-- The opponent can still make the line. -/
def Line.IsOpenTo (line : Line) (board : Board) (side : Side) : Prop :=
  (∀ cell ∈ line.cells, board cell ≠ some side.other) ∧ ∀ cell ∈ line.flanks, board cell ≠ some side

def gapsIn (board : Board) (cells : List Nat) : List Nat := cells.filter (board · = none)

/-- The line is in the zone for the number of cells that it lacks. -/
def OpponentLines.Cover (opponent : OpponentLines) (board : Board) (side : Side) (line : Line) :
    Prop :=
  line.IsOpenTo board side → ∀ cell ∈ gapsIn board line.cells,
    let lacking := (gapsIn board line.cells).length
    (lacking = 1 → cell ∈ opponent.threats) ∧ (lacking = 2 → opponent.zones.inner.has cell) ∧
    (lacking = 3 → opponent.zones.middle.has cell) ∧ (lacking = 4 → opponent.zones.outer.has cell)

def OpponentLines.CoverAll (opponent : OpponentLines) (game : Game) (board : Board) (side : Side) :
    Prop :=
  ∀ line ∈ game.lines, opponent.Cover board side line

/-- A line that lacks n + 2 cells gets at most n extra stones, so they make no threat. -/
theorem OpponentLines.CoverAll.no_threat {rules : Rules} {opponent : OpponentLines}
    {board side extra} (cover : opponent.CoverAll rules.game board side)
    (calm : opponent.threats = []) (allowed : opponent.zones.Allow extra) (move) :
    ¬rules.game.IsThreat (board.add side extra) side move := by
  rintro ⟨line, mem, on, empty, cells, flanks⟩
  have covered := cover line mem (by grind [Line.IsOpenTo])
  have isGap : move ∈ gapsIn board line.cells := by grind [gapsIn]
  have bound (zone : Nat → Bool) (inZone : ∀ cell ∈ gapsIn board line.cells, zone cell) :
      (gapsIn board line.cells).length ≤ extra.countP zone + 1 := by
    rw [List.countP_eq_length_filter, ← List.length_cons (a := move)]
    exact List.Nodup.length_le_of_subset ((rules.line_nodup mem).filter _) fun cell gap => by
      grind [gapsIn]
  have := List.length_pos_of_mem isGap
  have : (gapsIn board line.cells).length ≠ 1 :=
    fun one => by simpa [calm] using (covered move isGap).1 one
  have := fun two => bound _ fun cell gap => (covered cell gap).2.1 two
  have := fun three => bound _ fun cell gap => (covered cell gap).2.2.1 three
  have := fun four => bound _ fun cell gap => (covered cell gap).2.2.2 four
  have := bound (fun _ => true) (by simp)
  have := @List.countP_le_length _ (fun _ => true) extra
  obtain ⟨_, _, _, _, _⟩ := allowed
  omega

/-- `sofar` plus the number of empty cells. It is 0 if `blocker` has one of the cells. -/
def lacking {size} (grid : Grid size) (blocker : Side) (sofar : Nat) : List Nat → Nat
  | [] => sofar
  | cell :: rest =>
    if grid.isOf cell blocker then 0
    else lacking grid blocker (if grid.isEmpty cell then sofar + 1 else sofar) rest

theorem lacking_eq {size} {grid : Grid size} {blocker cells} (sofar)
    (unblocked : ∀ cell ∈ cells, grid.board cell ≠ some blocker) :
    lacking grid blocker sofar cells = sofar + (gapsIn grid.board cells).length := by
  induction cells generalizing sofar with
  | nil => rfl
  | cons cell rest ih => simp [lacking, gapsIn] at *; grind

namespace OpponentLines

/-- A zone gets the whole line, as `cells`: a stone's cell is never tried, so costs nothing. -/
@[inline] def withLine {size} (opponent : OpponentLines) (grid : Grid size) (side : Side)
    (line : Line) (cells : CellSet) : OpponentLines :=
  match if line.isFlankedBy grid side then 0 else lacking grid side.other 0 line.cells with
  | 1 => { opponent with threats := line.cells.filter grid.isEmpty ++ opponent.threats }
  | 2 => { opponent with zones.inner := opponent.zones.inner.union cells }
  | 3 => { opponent with zones.middle := opponent.zones.middle.union cells }
  | 4 => { opponent with zones.outer := opponent.zones.outer.union cells }
  | _ => opponent

def withLines {size} (opponent : OpponentLines) (grid : Grid size) (side : Side) :
    List (Line × CellSet) → OpponentLines
  | [] => opponent
  | (line, cells) :: rest => (opponent.withLine grid side line cells).withLines grid side rest

theorem cover_withLines {rules : Rules} {grid : rules.Grid} {side line}
    (mem : line ∈ rules.game.lines) (opponent : OpponentLines) (entries)
    (either : opponent.Cover grid.board side line ∨ (line, .ofList line.cells) ∈ entries) :
    (opponent.withLines grid side entries).Cover grid.board side line := by
  induction entries generalizing opponent with
  | nil => simpa [withLines] using either
  | cons entry rest ih =>
    apply ih
    rw [List.mem_cons] at either
    rcases either with covered | rfl | later
    · refine .inl fun isOpen cell gap => ?_
      have := covered isOpen cell gap
      unfold withLine
      split <;> simp_all
    · refine .inl fun isOpen cell gap => ?_
      have on := List.mem_filter.1 gap
      have small := rules.small (rules.line_within mem on.1)
      have unflanked : line.isFlankedBy grid side = false := by
        simpa [Line.isFlankedBy] using isOpen.2
      simp only [withLine, unflanked, lacking_eq 0 isOpen.1]
      split <;> simp_all
    · exact .inr later

def of (rules : Rules) (grid : rules.Grid) (side : Side) : OpponentLines :=
  withLines ⟨[], .empty⟩ grid side (rules.lines.map fun line => (line, .ofList line.cells))

theorem coverAll_of (rules : Rules) (grid side) :
    (of rules grid side).CoverAll rules.game grid.board side :=
  fun _ mem => cover_withLines mem _ _ (.inr (List.mem_map.2 ⟨_, rules.lines_eq ▸ mem, rfl⟩))

variable {rules : Rules} {opponent : OpponentLines} {side : Side} {cell : Nat}

theorem Cover.put {board : Board} {line} (covered : opponent.Cover board side line)
    (empty : board cell = none) (off : cell ∉ line.cells) (mover) :
    opponent.Cover (board.put cell mover) side line := by
  have same : gapsIn (board.put cell mover) line.cells = gapsIn board line.cells :=
    List.filter_congr (by grind)
  rw [Cover, same]
  exact fun isOpen => covered (by grind [Line.IsOpenTo])

/-- After the opponent's own stone, which is on the grid. -/
@[inline] def afterMove (opponent : OpponentLines) (rules : Rules) (grid : rules.Grid) (side : Side)
    (cell : Nat) :=
  opponent.withLines grid side (rules.through.get cell)

theorem CoverAll.afterMove {grid : rules.Grid}
    (cover : opponent.CoverAll rules.game grid.board side) (within : cell < rules.game.size)
    (empty : grid.board cell = none) :
    (opponent.afterMove rules (grid.put cell side) side cell).CoverAll rules.game
      (grid.put cell side).board side := by
  refine fun line mem => cover_withLines mem _ _ ?_
  by_cases on : cell ∈ line.cells
  · exact .inr (rules.mem_through.2 ⟨mem, on, rfl⟩)
  · exact .inl (grid.board_put within side ▸ (cover line mem).put empty on side)

/-- After the player's stone. -/
@[inline] def afterBlock (opponent : OpponentLines) (cell : Nat) : OpponentLines :=
  { opponent with threats := opponent.threats.filter (· != cell) }

theorem CoverAll.afterBlock {game board} {player : Side}
    (cover : opponent.CoverAll game board player.other) (empty : board cell = none) :
    (opponent.afterBlock cell).CoverAll game (board.put cell player) player.other := by
  intro line mem isOpen each gap
  have off : cell ∉ line.cells := by grind [Line.IsOpenTo]
  have := (cover line mem).put empty off player isOpen each gap
  have : each ≠ cell := by grind [gapsIn]
  simp_all [OpponentLines.afterBlock]

end OpponentLines
end Inarow
