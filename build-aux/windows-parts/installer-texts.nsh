; The installer's own words. NSIS brings the rest.
!macro Text id english ukrainian
    LangString ${id} ${LANG_ENGLISH} "${english}"
    LangString ${id} ${LANG_UKRAINIAN} "${ukrainian}"
!macroend

!insertmacro Text Welcome \
    "GPSS Workbench is an environment for the GPSS simulation language. It opens the models and \
    reports of GPSS World.$\n$\nIt will be installed for you alone, so no administrator is needed. \
    It is free software under the GNU General Public License, and comes with no warranty." \
    "GPSS Workbench — це середовище для мови моделювання GPSS. Воно відкриває моделі та звіти \
    GPSS World.$\n$\nПрограму буде встановлено лише для вас, тож права адміністратора не потрібні. \
    Це вільна програма на умовах GNU General Public License; її надано без жодних гарантій."
!insertmacro Text Choices \
    "GPSS Workbench will be in the Start menu, and under “Open with” for models and reports. \
    Tick what else you want." \
    "GPSS Workbench буде в меню «Пуск» і в списку «Відкрити за допомогою» для моделей та звітів. \
    Позначте, що ще потрібно."
!insertmacro Text Folder \
    "GPSS Workbench will be installed in this folder. It replaces any version installed before." \
    "GPSS Workbench буде встановлено в цю теку. Попередню версію, якщо вона є, буде замінено."
!insertmacro Text Associate \
    "Open .gps and .gpr with a double click" "Відкривати .gps і .gpr подвійним клацанням"
!insertmacro Text DesktopShortcut "Shortcut on the desktop" "Ярлик на робочому столі"
!insertmacro Text Model "GPSS model" "Модель GPSS"
!insertmacro Text Report "GPSS report" "Звіт GPSS"
!insertmacro Text Summary \
    "Write, run and study GPSS models" "Створення, запуск і дослідження моделей GPSS"
!insertmacro Text ReadingFonts "Reading the list of fonts…" "Читання списку шрифтів…"
!insertmacro Text TooOld \
    "GPSS Workbench needs Windows 10, version 1903, or later." \
    "Для GPSS Workbench потрібна Windows 10 версії 1903 або новіша."
!insertmacro Text StillRunning \
    "GPSS Workbench is running. Save your work, close it, and try again." \
    "GPSS Workbench зараз працює. Збережіть роботу, закрийте програму й повторіть спробу."
!insertmacro Text ReadOnly \
    "You may not write to this folder. Choose another, such as one in your own user folder." \
    "У вас немає права записувати в цю теку. Виберіть іншу, наприклад у своїй теці користувача."
!insertmacro Text FilesStay \
    "GPSS Workbench will be removed. Your models, preferences and unsaved work will stay." \
    "GPSS Workbench буде видалено. Ваші моделі, налаштування й незбережена робота залишаться."
