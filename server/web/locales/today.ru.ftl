## Today's puzzle, on any page

daily-puzzle = Задача дня
puzzle-goal-sheriff = Поймайте Гангстера за { $count ->
    [one] { $count } ход
    [few] { $count } хода
   *[many] { $count } ходов
    }
puzzle-goal-gangster = Сбегите за { $count ->
    [one] { $count } ход
    [few] { $count } хода
   *[many] { $count } ходов
    }
today-solved = Решена
today-missed = В этот раз не вышло
today-days = { $count ->
    [one] { $count } день
    [few] { $count } дня
   *[many] { $count } дней
    } подряд
today-solve = Решить
today-more = Другие задачи
