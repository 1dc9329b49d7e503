; Installs for one user, so that no administrator is needed. The script "installer" defines TOP,
; OUTPUT, VERSION, REMOVALS, KILOBYTES and ICON.
Unicode true
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define NAME "GPSS Workbench"
!define PROGRAM "$INSTDIR\bin\gpss-workbench.exe"
!define CLASSES "Software\Classes"
!define OWN_KEY "Software\GPSSWorkbench"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GPSSWorkbench"
!define CHOICES_KEY "Software\Microsoft\Windows\CurrentVersion\Explorer\FileExts"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include FileFunc.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "${NAME}"
!define MUI_LANGDLL_INFO "Виберіть мову. Choose a language."
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${OWN_KEY}"
!define MUI_LANGDLL_REGISTRY_VALUENAME InstallerLanguage
!insertmacro MUI_RESERVEFILE_LANGDLL

!define MUI_WELCOMEFINISHPAGE_BITMAP "${NSISDIR}\Contrib\Graphics\Wizard\nsis3-metro.bmp"
!define MUI_WELCOMEPAGE_TITLE "${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "$(Choices)"
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Folder)"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE_3LINES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(FilesStay)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Ukrainian
!include installer-texts.nsh

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The authors of ${NAME}. GNU GPL, version 3 or later."

!macro ForEachType macro
    !insertmacro ${macro} .gps Model
    !insertmacro ${macro} .gpr Report
!macroend

; Under "Open with" and in Windows' settings, without taking the suffix from another program.
!macro Offer suffix type
    WriteRegStr HKCU "${CLASSES}\GPSSWorkbench.${type}" "" "$(${type})"
    WriteRegStr HKCU "${CLASSES}\GPSSWorkbench.${type}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\GPSSWorkbench.${type}\shell\open\command" "" '"${PROGRAM}" "%1"'
    WriteRegStr HKCU "${CLASSES}\${suffix}\OpenWithProgids" "GPSSWorkbench.${type}" ""
    WriteRegStr HKCU "${OWN_KEY}\Capabilities\FileAssociations" ${suffix} "GPSSWorkbench.${type}"
!macroend

!macro Take suffix type
    ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
    WriteRegStr HKCU "${OWN_KEY}\FormerOwners" ${suffix} $0
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "GPSSWorkbench.${type}"
!macroend

!macro GiveBack suffix type
    ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
    ReadRegStr $1 HKCU "${OWN_KEY}\FormerOwners" ${suffix}
    ${If} $0 == "GPSSWorkbench.${type}"
        DeleteRegValue HKCU "${CLASSES}\${suffix}" ""
        ${If} $1 != ""
            WriteRegStr HKCU "${CLASSES}\${suffix}" "" $1
        ${EndIf}
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "GPSSWorkbench.${type}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}"
    DeleteRegKey HKCU "${CLASSES}\GPSSWorkbench.${type}"
!macroend

; Windows locks the files of a running program. GLib's helper lives on for a few seconds after it.
!macro WaitUntilClosed folder
    StrCpy $1 0
    ${DoWhile} ${FileExists} "${folder}\bin\libglib-2.0-0.dll"
        ClearErrors
        FileOpen $0 "${folder}\bin\libglib-2.0-0.dll" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        IntOp $1 $1 + 1
        Sleep 500
        ${If} $1 >= 10
            StrCpy $1 0
            ${IfNot} ${Cmd} 'MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY'
                Abort
            ${EndIf}
        ${EndIf}
    ${Loop}
!macroend

; Only the old version knows all of its files. "_?=" makes it run in place, so that we can wait.
Function RemoveOldVersion
    ReadRegStr $2 HKCU "${UNINSTALL_KEY}" InstallLocation
    ${If} $2 != ""
    ${AndIf} ${FileExists} "$2\uninstall.exe"
        !insertmacro WaitUntilClosed $2
        ExecWait '"$2\uninstall.exe" /S _?=$2'
        Delete "$2\uninstall.exe"
        RMDir $2
    ${EndIf}
FunctionEnd

Function CheckFolder
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_OK|MB_ICONEXCLAMATION "$(ReadOnly)"
        Abort
    ${EndIf}
    Delete $0
FunctionEnd

Section "${NAME}"
    SectionIn RO
    Call RemoveOldVersion
    SetOutPath $INSTDIR
    File /r "${TOP}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

    !insertmacro ForEachType Offer
    WriteRegStr HKCU "${OWN_KEY}\Capabilities" ApplicationName "${NAME}"
    WriteRegStr HKCU "${OWN_KEY}\Capabilities" ApplicationDescription "$(Summary)"
    WriteRegStr HKCU "Software\RegisteredApplications" "${NAME}" "${OWN_KEY}\Capabilities"

    ; A shortcut starts in the current output folder.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}" "" "" 0 SW_SHOWNORMAL "" "$(Summary)"

    ; Drawing anything fills the cache of fonts, for which the first start would have to wait.
    DetailPrint "$(ReadingFonts)"
    InitPluginsDir
    nsExec::Exec '"$INSTDIR\bin\gpss.exe" diagram -o "$PLUGINSDIR\fonts.png" \
        "$INSTDIR\share\gpss-workbench\examples\en\01-barber-shop.gps"'
    Pop $0
SectionEnd

Section "$(Associate)" AssociateSection
    !insertmacro ForEachType Take
SectionEnd

Section /o "$(DesktopShortcut)" DesktopSection
    CreateShortcut "$DESKTOP\${NAME}.lnk" "${PROGRAM}"
SectionEnd

Section
    ${RefreshShellIcons}
SectionEnd

; A suffix that another program has, such as GPSS World, is taken only if the user ticks the box.
!macro UntickIfOwned suffix type
    ReadRegStr $0 HKCU "${CHOICES_KEY}\${suffix}\UserChoice" ProgId
    ${IfThen} $0 == "" ${|} ReadRegStr $0 HKCU "${CLASSES}\${suffix}" "" ${|}
    ${IfThen} $0 == "" ${|} ReadRegStr $0 HKLM "${CLASSES}\${suffix}" "" ${|}
    ${If} $0 != "GPSSWorkbench.${type}"
        ${If} $0 != ""
        ${OrIf} $2 != ""
            !insertmacro UnselectSection ${AssociateSection}
        ${EndIf}
    ${EndIf}
!macroend

Function .onInit
    !insertmacro MUI_LANGDLL_DISPLAY
    ; An upgrade keeps what was chosen before.
    ReadRegStr $2 HKCU "${UNINSTALL_KEY}" InstallLocation
    !insertmacro ForEachType UntickIfOwned
    ${If} ${FileExists} "$DESKTOP\${NAME}.lnk"
        !insertmacro SelectSection ${DesktopSection}
    ${EndIf}
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /ASSOCIATE $1
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${AssociateSection}
    ${EndIf}
    ; The first build on which a program can ask for UTF-8 paths.
    ${IfNot} ${AtLeastBuild} 18362
        MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function un.onInit
    ReadRegStr $0 HKCU "${OWN_KEY}" InstallerLanguage
    ${IfThen} $0 != "" ${|} StrCpy $LANGUAGE $0 ${|}
FunctionEnd

Section Uninstall
    !insertmacro WaitUntilClosed $INSTDIR
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$DESKTOP\${NAME}.lnk"
    !insertmacro ForEachType GiveBack
    DeleteRegValue HKCU "Software\RegisteredApplications" "${NAME}"
    DeleteRegKey HKCU "${OWN_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${RefreshShellIcons}
SectionEnd
