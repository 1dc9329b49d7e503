ukrainian = files('uk.po')
# Built at the path where gettext looks for it, so that the programs also translate uninstalled.
subdir('uk' / 'LC_MESSAGES')
