import Inarow.Program
import Inarow.Syntax

/-! docs/proofs.md, "The lines of a proof", and the theorem that the checker is sound. -/
namespace Inarow

/-- The lines before the first strategy. -/
structure Header where
  version : Nat
  rules : Rules
  grid : rules.Grid
  toMove : Side
  result : Result
  symmetries : Array (Symmetry rules.game) := #[]

namespace Header
variable (header : Header)

def claim : Claim := ⟨header.rules.game, header.grid.board, header.toMove, header.result⟩

def goals : List Goal :=
  match header.result with
  | .win => [⟨header.toMove, true⟩]
  | .loss => [⟨header.toMove.other, true⟩]
  | .draw => [⟨header.toMove, false⟩, ⟨header.toMove.other, false⟩]

/-- These are all the goals that are still to be proved. -/
def RestsOn (goals : List Goal) : Prop :=
  (∀ goal ∈ goals, header.rules.game.Reaches goal header.grid.board header.toMove) →
    header.claim.IsTrue

theorem restsOn_goals : header.RestsOn header.goals := by
  obtain ⟨_, _, _, _, result, _⟩ := header
  intro reaches
  cases result
  · exact reaches _ List.mem_cons_self
  · exact ⟨reaches _ List.mem_cons_self, reaches _ (.tail _ List.mem_cons_self)⟩
  · exact reaches _ List.mem_cons_self

def read (version : Nat) (rules : Rules) (words : List Word) : Except String Header := do
  let expected := "`claim BOARD x|o win|draw|loss` is expected"
  let [keyword, board, side, result] := words | throw expected
  let (true, some toMove, some result) := (keyword.is "claim", readSide side, readResult result)
    | throw expected
  let grid ← Syntax.board rules board
  let stones (side : Side) := rules.cells.countP (grid.isOf · side)
  require (stones toMove.other = stones toMove ∨ stones toMove.other = stones toMove + 1)
    "the counts of stones do not fit the side to move"
  require (!rules.hasLine grid toMove) "the side to move already has a line"
  return { version, rules, grid, toMove, result }

def addSymmetry (words : List Word) : Except String Header := do
  let some symmetry := header.rules.symmetryOf (← Syntax.cells header.rules words).toArray
    | throw "this is not a symmetry of the game"
  require (header.symmetries.size < 1024) "there are over 1,024 symmetries"
  return { header with symmetries := header.symmetries.push symmetry }

end Header

/-- What is expected next, with all that has been proved so far. -/
inductive Stage
  | game (version : Nat)
  | claim (version : Nat) (rules : Rules)
  | symmetries (header : Header)
  | betweenStrategies (header : Header) (attacks : Array Attack) (goals : List Goal)
      (rests : header.RestsOn goals)
  | lemmas (header : Header) (attacks : Array Attack) (goal : Goal)
      (strategy : Strategy header.rules goal) (later : List Goal)
      (rests : header.RestsOn (goal :: later))
  | nothing (claim : Claim) (isTrue : claim.IsTrue)

namespace Stage

/-- The line that begins the next strategy, or after the last, `end`. -/
def beginStrategy (header : Header) (attacks : Array Attack) (words : List Word) :
    (goals : List Goal) → header.RestsOn goals → Except String Stage
  | [], rests => do
    require (words.length = 1 && words.all (·.is "end")) "`end` is expected"
    return .nothing header.claim (rests nofun)
  | goal :: later, rests => do
    let [keyword, player, kind] := words | throw "`strategy x|o wins|holds` is expected"
    require (keyword.is "strategy") "`strategy x|o wins|holds` is expected"
    require (readSide player = goal.player && kind.is (if goal.mustWin then "wins" else "holds"))
      "this is not the strategy that the claim needs"
    return .lemmas header attacks goal { lemmas := .empty header.symmetries } later rests

def read (stage : Stage) (first : Word) (rest : List Word) : Except String Stage := do
  match stage with
  | .game version =>
    let some rules := Rules.of (← readGame version (first :: rest)) | throw "the board is too large"
    return .claim version rules
  | .claim version rules => return .symmetries (← Header.read version rules (first :: rest))
  | .symmetries header =>
    if first.is "symmetry" then return .symmetries (← header.addSymmetry rest)
    beginStrategy header #[] (first :: rest) _ header.restsOn_goals
  | .betweenStrategies header attacks goals rests =>
    beginStrategy header attacks (first :: rest) goals rests
  | .lemmas header attacks goal strategy later rests =>
    let scope : Syntax :=
      ⟨header.version, header.symmetries.size, strategy.patterns.size, attacks.size⟩
    if first.is "attack" then
      let attack ← scope.attack header.rules rest
      return .lemmas header (attacks.push attack) goal strategy later rests
    if first.is "root" then
      require (rest.length ≤ 1) "the root has a move if, and only if, one is due"
      let move := (← Syntax.cells header.rules rest).head?
      match checked : strategy.flawInRoot header.grid header.toMove move with
      | some flaw => throw flaw
      | none =>
        have reached := strategy.root_sound _ checked
        return .betweenStrategies header attacks later fun others =>
          rests (List.forall_mem_cons.2 ⟨reached, others⟩)
    let reason ← scope.reason header.rules rest
    let grid ← Syntax.board header.rules first (isPattern := reason matches .pattern ..)
    return .lemmas header attacks goal (← strategy.add grid attacks reason) later rests
  | .nothing .. => throw "there is more after the end"

end Stage

/-- It has no stage until it has read the version. -/
structure Checker where
  stage : Option Stage := none
  mostBytes : Nat := 4096

abbrev maxLineBytes : Nat := 16384

def Checker.readVersion (first : Word) (rest : List Word) : Except Refusal Checker := do
  unless first.is "inarow-proof" && !rest.any (·.has '\r') do
    throw (.notAProof "this is not an inarow proof, in ASCII with lines that end in LF or CRLF")
  let isNamed (version : Nat) := rest.length = 1 && rest.all (·.is (toString version))
  let unknown := "the proof's format is not version 1, 2, 3 or 4; a newer inarow may read it"
  let some version := [1, 2, 3, 4].find? isNamed | throw (.notAProof unknown)
  return { stage := some (.game version), mostBytes := if version ≥ 4 then maxLineBytes else 4096 }

/-- Takes one line, without its line break. -/
def Checker.read (checker : Checker) (line : ByteArray) : Except Refusal Checker := do
  let ⟨stage, mostBytes⟩ := checker
  let checkLength : Except Refusal Unit :=
    unless line.size ≤ mostBytes do throw (.flaw "the line is too long")
  let first :: rest := (Word.of line).split ' ' | checkLength *> return ⟨stage, mostBytes⟩
  if (first.afterSign '#').isSome then checkLength *> return ⟨stage, mostBytes⟩
  else match stage with
    -- What is no proof is told so first, however long its line.
    | none => readVersion first rest <* checkLength
    | some stage =>
      checkLength
      return ⟨← (stage.read first rest).mapError .flaw, mostBytes⟩

def Checker.finish (checker : Checker) : Except Refusal Claim :=
  match checker.stage with
  | none => throw (.notAProof "this is empty, and not an inarow proof")
  | some (.nothing claim _) => pure claim
  | some _ => throw (.flaw "the proof is cut short")

/-- **The theorem.** Whatever the checker has read, a claim that it accepts is true. -/
theorem Checker.sound (checker : Checker) (claim : Claim) (accepted : checker.finish = .ok claim) :
    claim.IsTrue := by
  unfold finish at accepted
  split at accepted <;> cases accepted
  assumption

end Inarow
