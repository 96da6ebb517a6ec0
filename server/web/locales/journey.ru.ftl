## The journey, as other pages show it

journey-title = Путешествие
journey-continue = Продолжить
journey-start = Начать
journey-stop-number = Остановка { $number } из { $total }
journey-complete = Все остановки пройдены
journey-stars = Звёзд: { $stars } из { $most }
journey-next = Едем дальше
journey-street = Вся улица

## The stops' names

stop-game = { $role ->
    [gangster] Уйдите от
   *[sheriff] Поймайте
    } { $level ->
    [1] Новичка
    [2] Дозорного
    [3] Следопыта
    [4] Сыщика
    [5] Маршала
   *[6] Гения
    }
stop-name-two-ways = Две победы
stop-name-walls = Сквозь стенку
stop-name-no-way-out = Выхода нет
stop-name-counting = Считайте стенки
stop-name-parity = Чёт и нечет
stop-name-outside = Улица как комната
stop-name-forcing = Ходы без выбора
stop-name-following = Чем плоха погоня
stop-name-cutting = Разрежьте дом
stop-name-strategies = Стратегии
stop-name-one-move = В один ход
stop-name-two-ahead = На два шага вперёд
stop-name-hide-and-seek = Прятки
stop-name-night-watch = Ночная вахта
stop-name-back-door = Чёрный ход
stop-name-tea-time = Чаепитие
stop-name-bells = Набат
stop-name-fog = В тумане
stop-name-haystack = Стог сена
stop-name-whispers = Шёпот
stop-name-vault = Сейф
stop-name-masked-ball = Маскарад
stop-name-after-closing = После закрытия
stop-name-secret-passage = Потайной ход
stop-name-drawbridge = Подъёмный мост
