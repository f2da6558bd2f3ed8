---@class Walker: Entity
local Walker = { speed = 10, target = false, bag = { coins = 0 } }

---@return number
function Walker:stride()
  return self.speed * 2
end

return Walker
