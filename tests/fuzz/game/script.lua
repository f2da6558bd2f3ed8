local Script = {}

function Script:update()
  self.transform.x = self.transform.x + input.value("go")
  local shared = { 1, 2.5, "three", [true] = false }
  save.write("slot", { shared, shared, count = #save.list(), old = save.read("slot") ~= nil })
end

return Script
