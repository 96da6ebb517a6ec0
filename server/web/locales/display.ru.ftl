## A tournament's display

display-open = Наведите камеру или откройте
display-code = и введите код
display-open-address = Откройте
display-card = и введите цифры со своей карточки или наведите на неё камеру
display-class-then = { $with_code ->
    [true] Нажмите на своё имя, а потом на этот турнир.
   *[false] Потом нажмите на этот турнир.
    }
display-open-class = Нет карточек? Откройте класс на урок, и здесь появится его код.
display-locked = Вход закрыт.
display-closed = Вступить уже нельзя.
display-listen = Перезапустите его с ключом
display-nobody = Пока никого нет
display-too-few = Нужны хотя бы двое.
display-unlock = Открыть вход
display-boards = Доски
display-table = Таблица
display-results = Итоги
display-all-boards = Все доски
results-correct-hint = Нажмите на счёт, чтобы исправить его.
mark-letter = { $mark ->
    [forfeit] Н
    [ruling] Р
    [called_off] О
   *[void] ×
    }
mark-meaning = { $mark ->
    [forfeit] Неявка: дуэль не сыграна, потому что кого-то не было
    [ruling] Решение организатора: счёт назначен или исправлен
    [called_off] Отменена, не дойдя до конца
   *[void] Не засчитывается: в туре не доиграна ни одна дуэль
    }
display-podium = Пьедестал
display-full-screen = Во весь экран
display-round-over = Тур { $round } из { $rounds } сыгран
display-no-duels = Сейчас никто не играет.
display-awaited = Ждём: { $names }
display-bye = Без пары в этом туре:
display-top-boards = Показаны доски первых { $count } участников.
display-top-duels = Показано дуэлей: { $count } из { $playing }.
display-open-game = Открыть партию

## Its results

results-place = { $place }-е место
results-points = { $count ->
    [one] { $count } очко
    [few] { $count } очка
   *[other] { $count } очков
    }
results-more = и ещё { $count }
results-no-winner = Никто не набрал очков, поэтому победителя нет.
results-table = Итоговая таблица
results-so-far = Текущая таблица
results-nobody = Участников нет.
results-unfinished = Пьедестал и вопросы для класса появятся здесь, когда турнир закончится.
results-in-play = идёт
results-duel = { $name } — { $opponent }: { $score }
results-duels-of = { $name }, дуэли: { $count }
results-csv = Таблица (CSV)
results-zip = Все партии (zip)

## Questions for the class

question-list = Вопросы для класса
question-note = В каждой из этих позиций кто-то упустил выигрыш. Ответ скрыт, пока вы его не откроете.
question-none = В этих партиях не нашлось явных ошибок, поэтому вопросов нет.
question-searching = Ищем поучительные ошибки…
question-games-left = Ищем поучительные ошибки. Осталось партий: { $count }
question-number = Вопрос { $number }
question-of = Вопрос { $number } из { $count }
question-hint = { $times ->
    [1] Здесь упустили выигрыш.
    [one] Здесь упустили выигрыш в { $times } партии.
   *[other] Здесь упустили выигрыш в { $times } партиях.
    } Через какую стенку пошли бы вы?
question-right = Верно!
question-played = В партии пошли через стенку { $played }. Листайте вперёд, чтобы увидеть выигрыш.
question-back = Назад к вопросу
question-next = Следующий вопрос
question-game = Партия, где это было
question-close = Назад к итогам
