# Each is NAME.gps with NAME.workbench, in every language.
example_names = ['01-barber-shop']

# The copies in the build folder are for the window when it runs uninstalled.
examples = []
subdir('en')
subdir('uk')
