## What every page says of a shared device

not-me = Вы не { $name }?
playing-as = Вы здесь под именем { $name }.
sign-out-question = Выйти из аккаунта { $name }?
just-banned = Модератор закрыл игроку { $name } доступ к сайту. В неоконченных партиях засчитано техническое поражение.

## How a pupil signs in

join-note = Введите цифры, которые показывает учитель или организатор, либо цифры со своей карточки.
join-note-else = Или введите код либо цифры со своей карточки.
error-join-length = Цифр больше или меньше, чем нужно. В коде турнира их 6, в коде для другого устройства 8, в коде класса 9, а на карточке 12.
error-class-code-length = В коде класса 9 цифр, а на карточке 12. Чтобы войти в турнир, сначала укажите, кто вы.
who-are-you = Кто вы?
tap-your-name = { $name }: нажмите на своё имя
my-class-is = Мой класс — { $name }
pupil-sign-in = Я ученик
pupil-sign-in-note = Введите код класса или цифры со своей карточки.
pupil-sign-in-link = Вы ученик? Войдите по карточке или по коду класса.
pupil-data-note = Изменить ваше имя или удалить все ваши данные может учитель.

## A class on the home page

page-classes = Мои классы
class-size = { $size ->
    [one] { $size } ученик
    [few] { $size } ученика
   *[other] { $size } учеников
}
class-my-class = Мой класс
class-play-classmate = Играть с одноклассником
class-my-results = Мои результаты
class-nothing-to-do = Сейчас нет ни турнира, ни домашнего задания.
class-tournament-status = { $status ->
    [open] Ещё не начался
    [running] Идёт
   *[finished] Завершён
}
class-result = { $points ->
    [one] { $points } очко
    [few] { $points } очка
   *[other] { $points } очков
}
class-rank = { $rank }-е место
class-to-tournament = Играть
class-tasks = { $tasks ->
    [one] { $tasks } задача
    [few] { $tasks } задачи
   *[other] { $tasks } задач
}
class-due = сдать до { $day }
class-was-due = срок был { $day }
class-not-started = не начато
class-solved = решено { $solved } из { $tasks }
class-start-homework = Начать
class-go-on = Продолжить
