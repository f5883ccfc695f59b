"""The rules of each kind of thing. `sim.build` imports these modules to register them."""
