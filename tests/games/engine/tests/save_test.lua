test("data comes back exactly", function(t)
  local shared = {}
  local data = {
    1, 2.0, -0.0, math.mininteger, math.huge, 0.1, "a\0\255", false, nan = 0 / 0, [-1] = {}, [2.5] = 1, ["1"] = "text",
    [true] = shared, [shared] = "key",
  }
  shared.back = data
  t.equal({ save.write("Slot 1: é", data) }, { true })
  local copy = save.read("Slot 1: é")
  t.ok(rawequal(copy[true].back, copy) and copy[copy[true]] == "key" and copy.nan ~= copy.nan)
  t.equal({ math.type(copy[1]), math.type(copy[2]), 1 / copy[3] }, { "integer", "float", -math.huge })
  copy[copy[true]], data[shared] = nil, nil
  copy.nan, data.nan, copy[true], data[true] = nil, nil, nil, nil
  t.equal(copy, data)
end)

test("slots are listed in order, and can be deleted", function(t)
  t.equal({ save.read("none"), save.delete("none") }, { nil, true })
  for _, slot in ipairs({ "b", "a", 3, "A" }) do save.write(slot, { slot }) end
  save.delete("a")
  t.equal({ save.list(), save.read("A"), save.read("a") }, { { "3", "A", "b" }, { "A" } })
end)

test("what is not data is refused with its path, and the slot keeps what it had", function(t)
  save.write("slot", { "kept" })
  t.fails(function() save.write("slot", { hero = { 1, print } }) end, "data.hero[2] is a function")
  t.fails(function() save.write("slot", { boss = world.spawn({}) }) end, "data.boss is an entity")
  local deep = {}
  for _ = 1, 100 do deep = { deep } end
  t.fails(function() save.write("slot", deep) end, "limit of 100")
  t.equal(save.read("slot"), { "kept" })
  save.write("slot", deep[1])
  t.equal(save.read("slot"), deep[1])
end)

test("a slot's name is never a path", function(t)
  for _, slot in ipairs({ "", "../up", "/etc/passwd", "a\\b", "..", "a\0b", ("x"):rep(65) }) do
    t.fails(function() save.write(slot, {}) end, "is no name for a save")
    t.fails(function() save.read(slot) end, "is no name for a save")
    t.fails(function() save.delete(slot) end, "is no name for a save")
  end
end)
