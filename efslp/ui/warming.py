"""Do as the server starts what the first visitor would otherwise wait for."""

import numpy as np

lazy from efslp.network.settings import Settings
lazy from efslp.network.trainer import Trainer
lazy from efslp.plates.paper.ready import ready_network
lazy from efslp.plates.somas import shipped
lazy from efslp.player.plate import sample_plate


def warm_up() -> None:
    """In the order of need, the start page first. After an install, training compiles the loops."""
    _train(Settings("paper", max_epochs=1))
    sample_plate()
    for method in ("oriented", "contour"):
        shipped(method)
    _train(Settings(competing=True, max_epochs=1))
    ready_network()


def _train(settings: Settings) -> None:
    patterns = np.eye(2)
    trainer = Trainer(patterns, np.arange(2), settings, 2).run()
    trainer.summary()
    trainer.network.predict(patterns)
