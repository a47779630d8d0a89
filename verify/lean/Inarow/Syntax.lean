import Inarow.Strategy
import Inarow.Word

/-! From words to what they say. Nothing here is proved, since all that it gives is then checked. -/
namespace Inarow

@[inline] def require (condition : Bool) (flaw : String) : Except String Unit :=
  if condition then pure () else throw flaw

def Word.number (word : @& Word) (least most : Nat) : Except String Nat :=
  match word.toNat? with
  | none => throw "a number is expected"
  | some number =>
    if least ≤ number ∧ number ≤ most then pure number
    else throw s!"a number is out of range: {number}"

def readGame (version : Nat) (words : List Word) : Except String Game := do
  let keyword :: width :: height :: depth :: k :: flags := words
    | throw "`game WIDTH HEIGHT DEPTH K` is expected"
  require (keyword.is "game") "`game WIDTH HEIGHT DEPTH K` is expected"
  require (flags.all fun flag => ["gravity", "misere", "exact"].any flag.is)
    "only `gravity`, `misere` and `exact` may follow K"
  let game : Game := {
    width := ← width.number 1 26
    height := ← height.number 1 400
    depth := ← depth.number 1 400
    k := ← k.number 1 (2 ^ 31 - 1)
    gravity := flags.any (·.is "gravity")
    misere := flags.any (·.is "misere")
    exact := flags.any (·.is "exact") }
  require (!game.exact || version ≥ 4) "`exact` needs version 4"
  require (!game.exact || game.IsFreePlacement && game.depth = 1)
    "`exact` is for flat boards without gravity or misere"
  let most := if version < 3 ∨ ¬game.IsFreePlacement then 128 else if version = 3 then 256 else 400
  require (game.size ≤ most) s!"the board has over {most} cells"
  return game

def readSide (word : Word) : Option Side :=
  if word.is "x" then some .x else if word.is "o" then some .o else none

def readResult (word : Word) : Option Result :=
  if word.is "win" then some .win
  else if word.is "draw" then some .draw
  else if word.is "loss" then some .loss
  else none

/-- The proof's version, and how many of each thing there are for a word to name. -/
structure Syntax where
  version : Nat
  (symmetries patterns attacks : Nat := 0)

namespace Syntax
variable (scope : Syntax) (rules : Rules)

@[inline] def cell (word : Word) : Except String Nat := word.number 0 (rules.size - 1)

def cells (words : List Word) : Except String (List Nat) := words.mapM (cell rules)

@[inline] def halves (word : Word) (sign : Char := ':') : Except String (Word × Word) :=
  (word.halves sign).elim (throw "two cells with a colon between them are expected") pure

def pair (word : Word) : Except String (Nat × Nat) := do
  let (one, other) ← halves word
  return (← cell rules one, ← cell rules other)

def board (word : Word) (isPattern := false) : Except String rules.Grid := do
  let letters := word.toBytes
  if size_eq : letters.size = rules.size then
    let grid : rules.Grid := ⟨letters, rules.size_eq ▸ size_eq⟩
    let isLetter (cell : Nat) :=
      grid.isFree cell || !grid.isEmpty cell || isPattern && grid.letter cell = '-'.toUInt8
    require (rules.cells.all isLetter) "a board of this game is expected"
    require (!rules.game.gravity || rules.isGrounded grid) "a stone floats"
    return grid
  else throw "a board of this game is expected"

def needFreePlacement (leastVersion : Nat) : Except String Unit := do
  require (scope.version ≥ leastVersion)
    (if leastVersion = 2 then "patterns and sequences need version 2"
      else "attacks and paired answers need version 3")
  require rules.game.IsFreePlacement "patterns, sequences and attacks are not for gravity or misere"

def attackNamed (word : Word) : Except String Nat := do
  let some number := word.afterSign '@' | throw "an attack, such as @1, is expected"
  return (← number.number 1 scope.attacks) - 1

/-! A line's words are taken from the last, so that each list comes out in the order of the line. -/

def addReply (word : Word) (replies : Replies) : Except String Replies := do
  scope.needFreePlacement rules 3
  match word.halves ':' with
  | none => return { replies with toAnyMove := (← scope.attackNamed word) :: replies.toAnyMove }
  | some (move, name) =>
    let reply := (← cell rules move, ← scope.attackNamed name)
    return { replies with listed := reply :: replies.listed }

def addAnswer (word : Word) (answers : Answers) : Except String Answers := do
  if word.has '@' then
    return { answers with replies := ← scope.addReply rules word (answers.replies.getD {}) }
  if !word.has ':' ∧ scope.version ≥ 2 then
    scope.needFreePlacement rules 2
    return { answers with sequences := (← cells rules (word.split ',')) :: answers.sequences }
  let (move, answer) ← halves word
  let answer ← cell rules answer
  if move.is "*" then
    require answers.toAnyOther.isNone "a move is listed twice"
    return { answers with toAnyOther := answer }
  let move ← cell rules move
  require (answers.to move).isNone "a move is listed twice"
  return { answers with listed := (move, answer) :: answers.listed }

def group (word : Word) : Except String Group := do
  match word.split ',' with
  | [one, other] => return ⟨← cell rules one, ← cell rules other, none⟩
  | [one, other, third] => return ⟨← cell rules one, ← cell rules other, ← cell rules third⟩
  | _ => throw "a group has two cells or three"

def addDefence (word : Word) (defence : Defence) : Except String Defence := do
  if let some (answer, groups) := word.halves '=' then
    scope.needFreePlacement rules 3
    let paired := ⟨← cell rules answer, (← (groups.split '/').mapM (group rules)).reverse⟩
    return { defence with pairedAnswers := paired :: defence.pairedAnswers }
  let (first, rest) ← halves word
  match rest.halves ':' with
  | none => return { defence with pairs := (← pair rules word) :: defence.pairs }
  | some (pattern, symmetry) =>
    let plan := ⟨← cell rules first, (← pattern.number 1 scope.patterns) - 1,
      ← symmetry.number 0 scope.symmetries⟩
    return { defence with plans := plan :: defence.plans }

def attack (words : List Word) : Except String Attack := do
  scope.needFreePlacement rules 3
  let first :: replies := words | throw "`attack CELL` is expected"
  return ⟨← cell rules first, ← replies.foldrM (scope.addReply rules) {}⟩

def reason (words : List Word) : Except String Reason := do
  let kind :: words := words | throw "a kind of lemma is expected after the board"
  if kind.is "answers" then
    let replies := if scope.version ≥ 3 ∧ rules.game.IsFreePlacement then some {} else none
    return .answers (← words.foldrM (scope.addAnswer rules) { replies })
  if kind.is "pairing" then return .pairing (← words.mapM (pair rules))
  if kind.is "follow-up" then return .followUp (← cells rules words)
  require (kind.is "blocks" || kind.is "defends") "a kind of lemma is expected after the board"
  scope.needFreePlacement rules 2
  return .pattern (kind.is "defends") (← words.foldrM (scope.addDefence rules) {})

end Syntax
end Inarow
