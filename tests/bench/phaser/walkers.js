// The walkers of inside/moving.py in Phaser's Arcade Physics, set up as its docs advise for crowds:
// bodies without sprites, no dynamic tree, a layer's colliding faces worked out once, no drawing.

const { Phaser } = window;
const scene = new Promise((create) => {
  new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: "arcade", arcade: { useTree: false, customUpdate: true } },
    scene: {
      create() {
        create(this);
      },
    },
  });
});

window.prepareWalkers = async ({ solid, starts, size, tile, pace, gravity, terminal, ticks }) => {
  const { physics, make, game } = await scene;
  const { world } = physics;
  game.loop.sleep();
  world.colliders.destroy();
  world.bodies.clear();
  const map = make.tilemap({ data: solid, tileWidth: tile, tileHeight: tile });
  const layer = map.createLayer(0, []).setCollision(1);
  const bodies = starts.map(([x, y]) => physics.add.body(x, y, ...size));
  for (const body of bodies) body.setGravityY(gravity).setMaxVelocityY(terminal).setBounceX(1);
  physics.add.collider(bodies, layer);

  window.walk = () => {
    starts.forEach(([x, y, way], n) => {
      bodies[n].reset(x, y);
      bodies[n].setVelocity(way * pace, 0);
    });
    const began = performance.now();
    for (let tick = 0; tick < ticks; tick++) {
      world.update(0, 1000 / 60);
      world.postUpdate();
    }
    const ms = (performance.now() - began) / ticks;
    const fallen = bodies.reduce((sum, body, n) => sum + body.y - starts[n][1], 0);
    return [ms, fallen / bodies.length];
  };
};
