-- Hands every callback to the function of the same name in the property `hooks`.
---@class Spy: Entity
local Spy = { hooks = false }

for _, name in ipairs({
  "start", "update", "late_update", "draw", "on_destroy", "on_unload", "on_resume", "on_animation_end",
  "on_collision_enter", "on_collision_exit", "on_trigger_enter", "on_trigger_exit", "on_joint_break", "on_crushed",
}) do
  Spy[name] = function(self, ...)
    if self.hooks[name] then self.hooks[name](self, ...) end
    if self.hooks.any then self.hooks.any(self, name, ...) end
  end
end

return Spy
