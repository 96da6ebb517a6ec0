## Making, entering and running a tournament

page-tournaments = Турниры
page-organise = Провести турнир
page-join = Ввести код
