-- Notes each event of the widgets in game.state.diary.
local Diary = {}

function Diary:start()
  game.state.diary = {}
  for _, event in ipairs({ "pressed", "changed" }) do
    self:on(event, function(value, source)
      table.insert(game.state.diary, ("%s %s %s"):format(source.name, event, value))
    end)
  end
end

return Diary
