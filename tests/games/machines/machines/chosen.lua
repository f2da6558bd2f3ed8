-- Whichever machine the running test has put in game.state.
return fsm.define(game.state.machine)
