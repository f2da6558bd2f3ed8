-- A table with every kind of thing that a save can hold.
---@param coins integer
---@return table
return function(coins)
  local bag = { "key", 2.5, -7, [true] = false, [0.5] = "\0\255é" }
  local progress = { coins = coins, bag = bag, same_bag = bag, least = math.mininteger, whole_float = 3.0 }
  progress.itself = progress
  return progress
end
