-- Prints all that the save holds.
---@class Ledger: Entity
local Ledger = {}

function Ledger:start()
  local read, why = save.read("progress")
  assert(read and not why, why)
  local bag = read.bag
  print(read.coins, read.least, read.whole_float, read.itself == read, read.same_bag == bag)
  print(bag[1], bag[2], bag[3], bag[true], bag[0.5] == "\0\255é")
  game.quit()
end

return Ledger
