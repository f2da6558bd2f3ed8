-- Wrong on purpose: it does not call fsm.define.
return { initial = "a", states = { a = {} } }
