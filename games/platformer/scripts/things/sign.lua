---@class Sign: Entity
local Sign = { words = "" }

function Sign:on_trigger_enter()
  events.emit("hint", self.words)
end

function Sign.on_trigger_exit()
  events.emit("hint", nil)
end

return Sign
