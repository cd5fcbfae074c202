"""Connects the classes' store and broadcaster to a server's other parts."""

from fildefer.server.classes.broadcaster import ClassBroadcaster
from fildefer.server.classes.reports import Reports
from fildefer.server.classes.store import ClassStore
from fildefer.server.live.services import Services


class ClassServices:
    """Create it with the event loop running: its background work starts at once."""

    def __init__(self, services: Services) -> None:
        self.store = ClassStore(services)
        self.reports = Reports(services, self.store)
        self.broadcaster = ClassBroadcaster(services, self.store)

        services.presence.on_change.append(self.broadcaster.show_presence)
        services.tables.on_revision.append(self.broadcaster.show_table)
        services.bus.subscribe("class", lambda message: self.broadcaster.schedule_reload(message["id"]))
        services.tables.on_revision.append(self.store.on_table_revision)
        services.bus.subscribe("class_answers", self.broadcaster.on_answers)
        services.bus.subscribe("table", self.broadcaster.on_table_changed)
        services.tasks.repeat(self.store.handle_due)
        services.tasks.repeat(self.broadcaster.catch_up)
