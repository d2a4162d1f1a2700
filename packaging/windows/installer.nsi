; Installs for one user, with no administrator. installer.sh gives it its definitions.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\bin\roomsort.exe"
!define CLASSES "Software\Classes"
!define FILE_CLASS "Roomsort.Bookings"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Roomsort"

Name Roomsort
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Roomsort"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "Roomsort ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Roomsort
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Roomsort Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "Under the MIT licence"

!define MUI_ICON "${PARTS}/icon.ico"
!define MUI_UNICON "${PARTS}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PARTS}/side.bmp"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Spanish

LangString WELCOME ${LANG_ENGLISH} "Roomsort finds every double booking.$\n$\nIt is installed for you alone, and needs no administrator. Any settings and decisions that you have are kept."
LangString WELCOME ${LANG_FRENCH} "Roomsort trouve chaque double réservation.$\n$\nIl est installé pour vous uniquement, sans droits d’administrateur. Vos réglages et vos décisions sont conservés."
LangString WELCOME ${LANG_GERMAN} "Roomsort findet jede Doppelbuchung.$\n$\nEs wird nur für Sie installiert und braucht keine Administratorrechte. Ihre Einstellungen und Entscheidungen bleiben erhalten."
LangString WELCOME ${LANG_SPANISH} "Roomsort encuentra todas las reservas dobles.$\n$\nSe instala solo para usted y no necesita un administrador. Sus ajustes y decisiones se conservan."
LangString IS_OPEN ${LANG_ENGLISH} "Roomsort is open. Close it, and try again."
LangString IS_OPEN ${LANG_FRENCH} "Roomsort est ouvert. Fermez-le, puis réessayez."
LangString IS_OPEN ${LANG_GERMAN} "Roomsort ist geöffnet. Schließen Sie es und versuchen Sie es erneut."
LangString IS_OPEN ${LANG_SPANISH} "Roomsort está abierto. Ciérrelo y vuelva a intentarlo."

!macro EachType ACTION
  !insertmacro ${ACTION} csv
  !insertmacro ${ACTION} tsv
  !insertmacro ${ACTION} xlsx
  !insertmacro ${ACTION} xlsm
  !insertmacro ${ACTION} xls
  !insertmacro ${ACTION} ods
  !insertmacro ${ACTION} ics
  !insertmacro ${ACTION} gz
  !insertmacro ${ACTION} zip
!macroend

; Only the list under "Open with": what a double click opens stays as it is.
!macro Offer TYPE
  WriteRegStr HKCU "${CLASSES}\.${TYPE}\OpenWithProgids" "${FILE_CLASS}" ""
!macroend

!macro Withdraw TYPE
  DeleteRegValue HKCU "${CLASSES}\.${TYPE}\OpenWithProgids" "${FILE_CLASS}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\.${TYPE}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\.${TYPE}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

; A program that runs cannot be opened for writing.
!macro AwaitClosing NAME
  ${DoWhile} ${FileExists} "$INSTDIR\bin\${NAME}"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\${NAME}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IS_OPEN)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

Section
  !insertmacro AwaitClosing roomsort.exe
  !insertmacro AwaitClosing roomsort-cli.exe
  ; Only the earlier version knows which files it brought.
  ${If} ${FileExists} "${PROGRAM}"
  ${AndIf} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; This is the folder in which the shortcut starts it.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\Roomsort.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\${FILE_CLASS}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_CLASS}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro EachType Offer
  !insertmacro TellExplorer

  WriteRegStr HKCU "${ENTRY}" DisplayName Roomsort
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KIB}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; Settings and decisions are the user's, and stay.
Section Uninstall
  !insertmacro AwaitClosing roomsort.exe
  !insertmacro AwaitClosing roomsort-cli.exe
  !include "${PARTS}/removals.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Roomsort.lnk"
  !insertmacro EachType Withdraw
  DeleteRegKey HKCU "${CLASSES}\${FILE_CLASS}"
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
