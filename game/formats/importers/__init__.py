"""Other level formats. Each importer reports what it dropped or had to invent."""
