from alembic import command
from alembic.config import Config
from sqlalchemy import Engine

from app.paths import MIGRATIONS


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        # The driver opens no transaction for schema changes, and a migration must be whole or absent.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
