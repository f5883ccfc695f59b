from game.audio.cues import ANSWER, CUES, HUNTS, KNOCK, ORDINARY, THREAT
from game.things.enemies.mind import EnemyEvent
from game.things.enemies.senses import hunted

HUNTS.append(hunted)
CUES.of(EnemyEvent.NOTICE, EnemyEvent.AIM, EnemyEvent.BEAM, EnemyEvent.SPAWN)(THREAT)
CUES.of(EnemyEvent.GIVE_UP, EnemyEvent.STUN)(ORDINARY)
CUES.of(EnemyEvent.HEAR, EnemyEvent.CALL, EnemyEvent.LOCK)(THREAT)
CUES.of(EnemyEvent.ERRAND, EnemyEvent.ROUSE)(ORDINARY)
CUES[EnemyEvent.CLICK] = ANSWER
CUES[EnemyEvent.SHOT] = THREAT._replace(varies=True)
CUES[EnemyEvent.IMPACT] = KNOCK
