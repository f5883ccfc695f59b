"""Sound: `director` and `cues` run with the game; `render` and `synth` run at build time."""
