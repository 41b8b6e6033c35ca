"""Reading every row of a database, and putting them back."""

from sqlalchemy import JSON, MetaData, event, select


def tables_in(database):
    """Each comes after those that it refers to."""
    metadata = MetaData()

    @event.listens_for(metadata, "column_reflect")
    def keep_null(_inspector, _table, column):
        if isinstance(column["type"], JSON):
            column["type"] = JSON(none_as_null=True)

    metadata.reflect(database)
    return metadata.sorted_tables


def rows_in(engine, tables):
    with engine.connect() as connection:
        return {
            table.name: [row._asdict() for row in connection.execute(select(table).order_by(*table.primary_key))]
            for table in tables
        }


def fill(connection, tables, rows):
    for table in reversed(tables):
        connection.execute(table.delete())
    for table in tables:
        if rows[table.name]:
            connection.execute(table.insert(), rows[table.name])
