"""The tables, their migrations, transactions, backups and the data folder."""
