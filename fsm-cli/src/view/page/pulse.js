// A worker that ticks. A hidden tab's own timers all but stop, and the game would take the viewer for gone.

setInterval(self.postMessage.bind(self), 80, "tick");
