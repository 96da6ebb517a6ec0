## What other pages say of puzzles and homework

page-homework = Домашние задания
page-assign = Добавить в задание
puzzle-task = { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    } ходит и выигрывает
puzzle-wrong = Стенка { $wall } упускает выигрыш. Попробуйте другую.
puzzle-answer = Выигрывает: { $walls }.
show-answer = Показать ответ
