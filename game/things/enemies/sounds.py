from game.audio.cues import CUES, HUNTS, KNOCK, ORDINARY, THREAT
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.senses import hunted

HUNTS.append(hunted)
CUES.of(EnemyEvent.NOTICE, EnemyEvent.AIM, EnemyEvent.BEAM, EnemyEvent.SPAWN)(THREAT)
CUES.of(EnemyEvent.GIVE_UP, EnemyEvent.STUN)(ORDINARY)
CUES[EnemyEvent.SHOT] = THREAT._replace(varies=True)
CUES[EnemyEvent.IMPACT] = KNOCK
